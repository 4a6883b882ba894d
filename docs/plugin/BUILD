load("//third_party:cc.bzl", "cc_binary")

cc_binary(
    name = "hoist_loads.so",
    srcs = ["hoist_loads.cc"],
    linkshared = True,
    visibility = ["//tests:__subpackages__"],
    deps = ["@mlir"],
)
