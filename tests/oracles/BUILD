load("//third_party:cc.bzl", "cc_test")

cc_test(
    name = "interpreter_test",
    srcs = ["interpreter_test.cc"],
    deps = [
        "//fuzzers/targets",
        "//generators",
        "//harness:checker",
        "//tests:samples",
        "//third_party:gtest",
    ],
)
