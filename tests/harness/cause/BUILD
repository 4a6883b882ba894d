load("//third_party:cc.bzl", "cc_test")

cc_test(
    name = "sums_test",
    srcs = ["sums_test.cc"],
    deps = [
        "//generators/core:policy",
        "//harness/cause/facts",
        "//tests:samples",
        "//third_party:gtest",
        "//third_party:mlir",
    ],
)

cc_test(
    name = "trigger_test",
    srcs = ["trigger_test.cc"],
    data = ["//docs:known.md"],
    deps = [
        "//harness/cause",
        "//harness/cause/facts",
        "//harness/reduce",
        "//third_party:gtest",
        "//third_party:mlir",
    ],
)
