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
        "//harness:checker",
        "//harness:isolated",
        "//harness/campaign_folder",
        "//harness/known",
        "//harness/process",
        "//harness/subjects:external_tool",
        "//harness/triage:page",
        "//harness/triage:reducer",
        "//harness/triage:reports",
        "//third_party:mlir",
    ],
)
