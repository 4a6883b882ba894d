load("//third_party:cc.bzl", "cc_binary", "cc_library")

package(default_visibility = ["//tests:__subpackages__"])

cc_library(
    name = "damage",
    testonly = True,
    srcs = glob(
        ["*.cc"],
        exclude = ["main.cc"],
    ),
    hdrs = glob(["*.h"]),
    deps = [
        "//generators/grammar",
        "//harness/case",
        "//harness/check",
        "//harness/process",
        "//tests/evidence/jit",
        "//third_party:mlir",
    ],
)

cc_binary(
    name = "survey",
    testonly = True,
    srcs = ["main.cc"],
    deps = [
        ":damage",
        "//third_party:llvm",
    ],
)

filegroup(
    name = "programs",
    srcs = glob(["programs/*.mlir"]),
)
