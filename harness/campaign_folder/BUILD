load("//third_party:cc.bzl", "cc_library")

cc_library(
    name = "campaign_folder",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    visibility = ["//:users_of_harness"],
    deps = [
        "//oracles:verdict",
        "//third_party:llvm",
    ],
)
