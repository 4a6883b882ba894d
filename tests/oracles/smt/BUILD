load("//third_party:cc.bzl", "cc_library", "cc_test")

cc_library(
    name = "fixture",
    testonly = True,
    hdrs = ["fixture.h"],
    visibility = ["//tests/oracles:__subpackages__"],
    deps = [
        "//fuzzers/targets",
        "//generators/mutation",
        "//harness/check",
        "//oracles/semantics",
        "//tests:samples",
    ],
)

cc_test(
    name = "smt_test",
    srcs = ["smt_test.cc"],
    deps = [
        "//generators/core:policy",
        "//oracles/proof/smt",
        "//tests:samples",
        "//third_party:gtest",
    ],
)
