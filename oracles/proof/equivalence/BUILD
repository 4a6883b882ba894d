load("//third_party:cc.bzl", "cc_library")

cc_library(
    name = "equivalence",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    visibility = ["//:users_of_oracles"],
    deps = [
        "//oracles/interpreter",
        "//oracles/proof/smt",
        "//oracles/refinement",
        "//oracles/refinement:verdict",
    ],
)
