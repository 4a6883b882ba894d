load("//third_party:cc.bzl", "cc_binary", "cc_library")

cc_library(
    name = "commands",
    testonly = True,
    srcs = ["speed_commands.cc"],
    hdrs = ["speed.h"],
    data = ["//:nestfuzz"],
    deps = [
        "//harness/report/folder",
        "//third_party:llvm",
    ],
)

cc_binary(
    name = "causes_benchmark",
    testonly = True,
    srcs = ["causes_benchmark.cc"],
    deps = [
        ":commands",
        "//third_party:llvm",
    ],
)

cc_binary(
    name = "reduce_benchmark",
    testonly = True,
    srcs = ["reduce_benchmark.cc"],
    data = ["//:nestfuzz"],
    deps = [
        "//fuzzers/targets",
        "//generators/mutation",
        "//harness/reduce",
        "//third_party:mlir",
    ],
)

cc_binary(
    name = "proof_benchmark",
    testonly = True,
    srcs = ["proof_benchmark.cc"],
    data = ["//corpus:kernels"],
    deps = [
        "//fuzzers/targets",
        "//generators/mutation",
        "//harness/check",
        "//oracles/proof",
        "//third_party:mlir",
    ],
)

cc_binary(
    name = "speed",
    testonly = True,
    srcs = [
        "speed.cc",
        "speed_first_findings.cc",
    ],
    deps = [
        ":commands",
        "//fuzzers/engine",
        "//harness/cause",
        "//tests/evidence:planted",
        "//third_party:benchmark",
        "//third_party:mlir",
    ],
)

cc_binary(
    name = "trigger_benchmark",
    testonly = True,
    srcs = [
        "planted_faults.cc",
        "planted_faults.h",
        "spoilers.cc",
        "spoilers.h",
        "trigger_benchmark.cc",
    ],
    deps = [
        "//fuzzers/campaign",
        "//harness/cause",
        "//harness/cause/facts",
        "//third_party:mlir",
    ],
)
