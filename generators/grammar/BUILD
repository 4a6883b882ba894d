load("//third_party:cc.bzl", "cc_library")

package(default_visibility = ["//:users_of_generators"])

cc_library(
    name = "grammar",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    deps = [
        "//generators/core",
        "//third_party:mlir",
    ],
)
