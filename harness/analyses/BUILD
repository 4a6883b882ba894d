cc_library(
    name = "analyses",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    visibility = ["//:users_of_harness"],
    deps = [
        "//harness/subjects:dependences",
        "//oracles:trace_oracle",
        "//oracles/dependence",
        "//oracles/smt",
    ],
)
