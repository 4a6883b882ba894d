load("//third_party:cc.bzl", "cc_test")

cc_test(
    name = "polyhedral_test",
    srcs = [
        "fixture.h",
        "prover_test.cc",
        "witness_test.cc",
    ],
    data = ["//corpus:kernels"],
    deps = [
        "//oracles/proof",
        "//oracles/proof/polyhedral",
        "//tests/oracles/smt:fixture",
        "//third_party:gtest",
        "//third_party:mlir",
    ],
)

cc_test(
    name = "damage_test",
    srcs = [
        "damage.cc",
        "damage.h",
        "damage_test.cc",
    ],
    data = ["//corpus:kernels"],
    deps = [
        "//oracles/proof/polyhedral",
        "//tests/oracles/smt:fixture",
        "//third_party:gtest",
        "//third_party:mlir",
    ],
)
