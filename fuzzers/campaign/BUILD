load("//third_party:cc.bzl", "cc_library")

cc_library(
    name = "campaign",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    visibility = [
        "//cli:__subpackages__",
        "//tests:__subpackages__",
    ],
    deps = [
        "//fuzzers/engine",
        "//harness/cause",
        "//harness/check",
        "//harness/compiler",
        "//harness/process",
        "//harness/reduce",
        "//harness/report",
        "//harness/report/folder",
        "//harness/report/page",
        "//third_party:mlir",
    ],
)
