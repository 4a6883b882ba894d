load("//third_party:cc.bzl", "cc_library")

package(default_visibility = ["//:users_of_harness"])

cc_library(
    name = "check",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    deps = [
        "//harness/case:ir",
        "//harness/compiler",
        "//oracles/analyses/dependence",
        "//oracles/analyses/effects",
        "//oracles/proof",
        "//oracles/refinement",
        "//oracles/semantics",
        "//third_party:mlir",
    ],
)
