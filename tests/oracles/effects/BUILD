load("//third_party:cc.bzl", "cc_test")

cc_test(
    name = "effects_test",
    srcs = ["effects_test.cc"],
    deps = [
        "//harness/check",
        "//oracles/analyses/effects",
        "//tests/oracles/smt:fixture",
        "//third_party:gtest",
        "//third_party:mlir",
    ],
)
