load("//third_party:cc.bzl", "cc_test")

cc_test(
    name = "interpreter_test",
    srcs = ["interpreter_test.cc"],
    deps = [
        "//fuzzers/targets",
        "//generators/mutation",
        "//harness/check",
        "//tests:samples",
        "//third_party:gtest",
    ],
)
