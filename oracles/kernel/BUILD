load("//third_party:cc.bzl", "cc_library")

cc_library(
    name = "kernel",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    visibility = ["//:users_of_oracles"],
    deps = ["//third_party:llvm"],
)
