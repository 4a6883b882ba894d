cc_library(
    name = "analyses",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    tags = ["manual"],
    visibility = ["//:users_of_harness"],
    deps = [
        "//oracles:trace_oracle",
        "//oracles/smt",
    ],
)
