load("//third_party:cc.bzl", "cc_test")

cc_test(
    name = "dependence_test",
    srcs = ["dependence_test.cc"],
    deps = [
        "//harness/check",
        "//oracles/analyses/dependence",
        "//tests/oracles/smt:fixture",
        "//third_party:gtest",
        "//third_party:mlir",
    ],
)
