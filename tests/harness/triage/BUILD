load("//third_party:cc.bzl", "cc_library", "cc_test")

cc_library(
    name = "planted",
    testonly = True,
    srcs = ["planted.cc"],
    hdrs = ["planted.h"],
    deps = [
        "//harness/check",
        "//harness/report/folder",
        "//third_party:mlir",
    ],
)

cc_test(
    name = "triage_test",
    srcs = [
        "page_test.cc",
        "reducer_test.cc",
        "reports_test.cc",
    ],
    data = [
        "//:nestfuzz",
        "//corpus:known",
    ],
    deps = [
        ":planted",
        "//fuzzers/targets",
        "//generators/mutation",
        "//harness/cause",
        "//harness/reduce",
        "//harness/report",
        "//harness/report:presentation",
        "//harness/report/page",
        "//tests:samples",
        "//third_party:gtest",
    ],
)
