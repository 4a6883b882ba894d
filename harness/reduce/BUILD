load("//third_party:cc.bzl", "cc_library")

package(default_visibility = ["//:users_of_harness"])

cc_library(
    name = "reduce",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    deps = [
        "//harness/cause",
        "//harness/check",
        "//third_party:mlir",
    ],
)
