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
