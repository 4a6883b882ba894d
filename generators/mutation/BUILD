load("//third_party:cc.bzl", "cc_library")

package(default_visibility = ["//:users_of_generators"])

cc_library(
    name = "mutation",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    deps = [
        "//generators/grammar",
        "//third_party:mlir",
    ],
)
