load("//third_party:cc.bzl", "cc_test")

cc_test(
    name = "child_test",
    srcs = ["child_test.cc"],
    deps = [
        "//harness/process",
        "//third_party:gtest",
    ],
)

cc_test(
    name = "external_tool_test",
    srcs = ["external_tool_test.cc"],
    deps = [
        "//harness/compiler",
        "//harness/process",
        "//third_party:gtest",
    ],
)
