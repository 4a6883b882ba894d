load("//third_party:cc.bzl", "cc_library")

cc_library(
    name = "evidence",
    srcs = glob(["*.cc"]) + ["origins.h"],
    hdrs = ["evidence.h"],
    visibility = ["//oracles:__pkg__"],
    deps = [
        "//oracles:refinement",
        "//oracles:verdict",
    ],
)
