load("//third_party:cc.bzl", "cc_test")

cc_test(
    name = "generators_test",
    srcs = [
        "census.cc",
        "census.h",
        "generator_test.cc",
        "targets_test.cc",
    ],
    deps = [
        "//fuzzers/targets",
        "//generators/mutation",
        "//harness/check",
        "//harness/process",
        "//oracles/refinement",
        "//oracles/semantics",
        "//tests:samples",
        "//third_party:gtest",
        "//third_party:mlir",
    ],
)
