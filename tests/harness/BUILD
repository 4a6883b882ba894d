load("//third_party:cc.bzl", "cc_test")

cc_test(
    name = "checker_test",
    srcs = ["checker_test.cc"],
    data = ["//corpus:kernels"],
    deps = [
        "//harness/check",
        "//third_party:gtest",
    ],
)

cc_test(
    name = "compiler_test",
    srcs = ["compiler_test.cc"],
    deps = [
        "//harness/compiler",
        "//third_party:gtest",
    ],
)

filegroup(
    name = "kernels",
    srcs = glob(["kernels/*.mlir"]),
    visibility = ["//tests:__subpackages__"],
)

cc_test(
    name = "registry_test",
    srcs = ["registry_test.cc"],
    deps = [
        "//harness/compiler",
        "//third_party:gtest",
        "//third_party:mlir",
    ],
)
