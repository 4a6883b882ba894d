load("//third_party:cc.bzl", "cc_library")

package(default_visibility = ["//:users_of_harness"])

genrule(
    name = "style",
    srcs = ["style.css"],
    outs = ["style.inc"],
    cmd = "(echo 'R\"css('; cat $<; echo ')css\"') > $@",
    visibility = ["//visibility:private"],
)

cc_library(
    name = "page",
    srcs = glob(["*.cc"]) + [":style"],
    hdrs = glob(["*.h"]),
    deps = [
        "//harness/report:presentation",
        "//third_party:llvm",
    ],
)
