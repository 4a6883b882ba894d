load("//third_party:cc.bzl", "cc_library")

cc_library(
    name = "effects",
    srcs = ["oracle.cc"],
    hdrs = ["oracle.h"],
    visibility = ["//:users_of_oracles"],
    deps = [
        ":declaration",
        "//oracles/refinement",
    ],
)

cc_library(
    name = "declaration",
    hdrs = ["declaration.h"],
    visibility = ["//:users_of_oracles"],
    deps = ["//oracles/kernel"],
)
