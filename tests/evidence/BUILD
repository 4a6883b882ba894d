load("//third_party:cc.bzl", "cc_library", "cc_test")

cc_library(
    name = "planted",
    testonly = True,
    srcs = [
        "loop_rewrites.cc",
        "memory_rewrites.cc",
        "planted.cc",
        "rewrites.h",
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
    srcs = [
        "jit.cc",
        "jit.h",
        "jit_test.cc",
        "plain_copies.cc",
    ],
    linkopts = [
        "-lMLIRExecutionEngineShared",
        # Compiled code calls its memrefCopy.
        "-Wl,--push-state,--no-as-needed,-lmlir_c_runner_utils,--pop-state",
    ],
    deps = [
        "//generators/mutation",
        "//harness/check",
        "//harness/compiler",
        "//harness/process",
        "//oracles/refinement",
        "//oracles/semantics",
        "//tests:samples",
        "//third_party:gtest",
        "//third_party:mlir",
    ],
)
