load("//third_party:cc.bzl", "cc_library")

cc_library(
    name = "analyses",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    visibility = ["//:users_of_harness"],
    deps = [
        "//harness/subjects:dependences",
        "//harness/subjects:effects",
        "//oracles:trace_oracle",
        "//oracles/dependence",
        "//oracles/effects",
        "//oracles/semantics",
        "//oracles/smt",
        "//third_party:mlir",
    ],
)
