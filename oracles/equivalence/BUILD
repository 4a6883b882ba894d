cc_library(
    name = "equivalence",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    tags = ["manual"],
    visibility = ["//:users_of_oracles"],
    deps = [
        "//oracles:verdict",
        "//oracles/interpreter",
        "//oracles/smt",
    ],
)
