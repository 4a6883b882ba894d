load("//third_party:cc.bzl", "cc_library")

cc_library(
    name = "facts",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    visibility = ["//:users_of_harness"],
    deps = [
        "//harness/case",
        "//oracles/interpreter",
        "//oracles/refinement:verdict",
        "//oracles/semantics",
        "//third_party:mlir",
    ],
)
