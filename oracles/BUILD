package(default_visibility = ["//:users_of_oracles"])

cc_library(
    name = "verdict",
    srcs = ["verdict.cc"],
    hdrs = ["verdict.h"],
    deps = ["//oracles/kernel"],
)
