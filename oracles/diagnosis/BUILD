load("//third_party:cc.bzl", "cc_library")

cc_library(
    name = "diagnosis",
    srcs = glob(["*.cc"]) + ["origins.h"],
    hdrs = ["diagnosis.h"],
    visibility = [
        "//oracles/proof:__pkg__",
        "//oracles/refinement:__pkg__",
    ],
    deps = [
        "//oracles/refinement:comparison",
        "//oracles/refinement:verdict",
    ],
)
