load("//third_party:cc.bzl", "cc_library", "cc_test")

cc_library(
    name = "planted",
    testonly = True,
    srcs = [
        "loop_rewrites.cc",
        "memory_rewrites.cc",
        "planted.cc",
        "rewrites.h",
        "task_rewrites.cc",
        "transfer_rewrites.cc",
    ],
    hdrs = ["planted.h"],
    visibility = ["//tests:__subpackages__"],
    deps = [
        "//fuzzers/targets",
        "//generators/mutation",
        "//harness/check",
        "//oracles/analyses/dependence",
        "//oracles/semantics",
        "//third_party:mlir",
    ],
)

cc_test(
    name = "planted_test",
    srcs = ["planted_test.cc"],
    deps = [
        ":planted",
        "//tests:samples",
        "//third_party:gtest",
    ],
)

cc_test(
    name = "jit_test",
    srcs = ["jit_test.cc"],
    deps = [
        "//generators/grammar",
        "//harness/check",
        "//harness/process",
        "//tests:samples",
        "//tests/evidence/jit",
        "//third_party:gtest",
        "//third_party:mlir",
    ],
)

cc_test(
    name = "damage_test",
    srcs = ["damage_test.cc"],
    data = [
        "//corpus:known",
        "//corpus:seeds",
        "//tests/evidence/damage:programs",
        "//tests/harness:kernels",
    ],
    deps = [
        "//tests:samples",
        "//tests/evidence/damage",
        "//third_party:gtest",
    ],
)
