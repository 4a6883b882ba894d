load("//third_party:cc.bzl", "cc_library")

cc_library(
    name = "jit",
    testonly = True,
    srcs = glob(
        ["*.cc"],
        exclude = ["*_test.cc"],
    ),
    hdrs = glob(["*.h"]),
    linkopts = [
        "-lMLIRExecutionEngineShared",
        # Compiled code calls its memrefCopy, and conversions of 16-bit floats.
        "-Wl,--push-state,--no-as-needed,-lmlir_c_runner_utils,-lmlir_float16_utils,--pop-state",
    ],
    linkstatic = True,
    visibility = ["//tests/evidence:__subpackages__"],
    deps = [
        "//generators/core",
        "//generators/core:policy",
        "//harness/compiler",
        "//harness/process",
        "//oracles/interpreter",
        "//oracles/semantics",
        "//third_party:mlir",
    ],
)
