load("//third_party:cc.bzl", "cc_test")

cc_test(
    name = "child_test",
    srcs = ["child_test.cc"],
    deps = [
        "//harness/process",
        "//third_party:gtest",
    ],
)
