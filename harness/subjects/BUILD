package(default_visibility = ["//:users_of_harness"])

cc_library(
    name = "registry",
    srcs = ["registry.cc"],
    hdrs = ["registry.h"],
    deps = ["//third_party:mlir"],
)
