load("//third_party:cc.bzl", "cc_library")

cc_library(
    name = "engine",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    visibility = [
        "//cli:__subpackages__",
        "//fuzzers:__subpackages__",
        "//tests:__subpackages__",
    ],
    deps = [
        "//fuzzers/targets",
        "//generators/mutation",
        "//harness/check",
        "//third_party:mlir",
    ],
)
