load("//third_party:cc.bzl", "cc_library", "cc_test")

cc_library(
    name = "running",
    testonly = True,
    hdrs = ["running.h"],
    data = ["//:nestfuzz"],
    deps = [
        "//harness/process",
        "//third_party:gtest",
    ],
)

cc_test(
    name = "users_test",
    srcs = [
        "check_test.cc",
        "lit_files_test.cc",
        "own_dialect_test.cc",
        "scripts_test.cc",
        "steering_test.cc",
        "stress_test.cc",
    ],
    data = [
        "//docs/plugin:tiny_dialect.so",
        "//docs/plugin:tiny_kernel.mlir",
        "//docs/plugin:tiny_ops.mlir",
        "//docs/schedule:matmul.mlir",
        "//tests/fuzzers:narrow_passes.so",
    ],
    deps = [
        ":running",
        "//harness/report/folder",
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
