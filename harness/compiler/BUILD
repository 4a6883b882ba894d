load("//third_party:cc.bzl", "cc_library")

package(default_visibility = ["//:users_of_harness"])

cc_library(
    name = "compiler",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    deps = [
        "//harness/case:ir",
        "//harness/process",
        "//oracles/semantics",
        "//third_party:mlir",
    ],
)
