load("//third_party:cc.bzl", "cc_library", "cc_test")

cc_library(
    name = "planted",
    testonly = True,
    srcs = ["planted.cc"],
    hdrs = ["planted.h"],
    deps = [
        "//harness:isolated",
        "//harness/campaign_folder",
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
        "//generators",
        "//harness/known",
        "//harness/triage:page",
        "//harness/triage:presentation",
        "//harness/triage:reducer",
        "//harness/triage:reports",
        "//tests:samples",
        "//third_party:gtest",
    ],
)
