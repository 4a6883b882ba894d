load("//third_party:cc.bzl", "cc_test")

cc_test(
    name = "semantics_test",
    srcs = glob(["*.cc"]),
    data = ["ordinary.mlir"] + glob(["pairs/*"]),
    deps = [
        "//oracles/proof",
        "//oracles/proof/equivalence",
        "//tests/oracles/smt:fixture",
        "//third_party:gtest",
        "//third_party:mlir",
    ],
)
