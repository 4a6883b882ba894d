cc_test(
    name = "check_test",
    srcs = ["check_test.cc"],
    data = ["//:nestfuzz"],
    deps = [
        "//harness/process",
        "//third_party:gtest",
    ],
)
