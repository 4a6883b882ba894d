load("//third_party:cc.bzl", "cc_test")

cc_test(
    name = "corpus_test",
    srcs = ["corpus_test.cc"],
    data = [
        "//:nestfuzz",
        "//corpus:known",
        "//corpus:regressions",
        "//corpus:seeds",
        "//corpus:variants",
    ],
    deps = [
        "//harness/cause",
        "//harness/process",
        "//third_party:gtest",
        "//third_party:mlir",
    ],
)

sh_test(
    name = "bug_table_test",
    srcs = ["bug_table_test.sh"],
    data = [
        "//corpus:bug_table.sh",
        "//corpus:known",
        "//docs:bugs.md",
    ],
)
