cc_binary(
    name = "reduce_benchmark",
    testonly = True,
    srcs = ["reduce_benchmark.cc"],
    data = ["//:nestfuzz"],
    deps = [
        "//fuzzers/targets",
        "//generators",
        "//harness/triage:reducer",
        "//third_party:mlir",
    ],
)

cc_binary(
    name = "proof_benchmark",
    testonly = True,
    srcs = ["proof_benchmark.cc"],
    deps = [
        "//fuzzers/targets",
        "//generators",
        "//harness:checker",
        "//oracles/equivalence",
        "//third_party:mlir",
    ],
)
