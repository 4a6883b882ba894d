load("//third_party:cc.bzl", "cc_library")

package(default_visibility = ["//:users_of_harness"])

cc_library(
    name = "folder",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    deps = [
        "//oracles/refinement:verdict",
        "//third_party:llvm",
    ],
)
