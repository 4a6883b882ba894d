load("//third_party:cc.bzl", "cc_test")

cc_test(
    name = "check_test",
    srcs = ["check_test.cc"],
    data = ["//:nestfuzz"],
    deps = [
        "//harness/process",
        "//third_party:gtest",
        "//third_party:mlir",
    ],
)

cc_test(
    name = "tables_test",
    srcs = ["tables_test.cc"],
    data = [
        "transfer_ops.mlir",
        "//:nestfuzz",
    ],
    deps = [
        "//harness/process",
        "//third_party:gtest",
    ],
)

cc_test(
    name = "two_builds_test",
    srcs = ["two_builds_test.cc"],
    data = ["//:nestfuzz"],
    deps = [
        "//harness/process",
        "//harness/report/folder",
        "//third_party:gtest",
    ],
)
