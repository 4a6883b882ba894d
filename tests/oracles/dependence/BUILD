load("//third_party:cc.bzl", "cc_test")

cc_test(
    name = "dependence_test",
    srcs = ["dependence_test.cc"],
    deps = [
        "//harness/analyses",
        "//oracles/dependence",
        "//tests/oracles/smt:fixture",
        "//third_party:gtest",
        "//third_party:mlir",
    ],
)
