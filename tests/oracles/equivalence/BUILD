load("//third_party:cc.bzl", "cc_test")

cc_test(
    name = "equivalence_test",
    srcs = [
        "agreement_test.cc",
        "equivalence_test.cc",
    ],
    deps = [
        "//oracles/proof/equivalence",
        "//tests/oracles/smt:fixture",
        "//third_party:gtest",
        "//third_party:mlir",
    ],
)
