load("//third_party:cc.bzl", "cc_library")

cc_library(
    name = "smt",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    visibility = ["//:users_of_oracles"],
    deps = [
        "//oracles/kernel",
        "//third_party:z3",
    ],
)
