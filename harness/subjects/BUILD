package(default_visibility = ["//:users_of_harness"])

cc_library(
    name = "registry",
    srcs = ["registry.cc"],
    hdrs = ["registry.h"],
    deps = ["//third_party:mlir"],
)

cc_library(
    name = "external_tool",
    srcs = ["external_tool.cc"],
    hdrs = ["external_tool.h"],
    deps = [
        "//harness/process",
        "//third_party:llvm",
    ],
)
