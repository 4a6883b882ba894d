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
