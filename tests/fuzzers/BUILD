load("//third_party:cc.bzl", "cc_binary", "cc_test")

cc_binary(
    name = "faulty_passes.so",
    testonly = True,
    srcs = ["faulty_passes.cc"],
    linkshared = True,
    deps = ["@mlir"],
)

cc_test(
    name = "fuzz_test",
    srcs = ["fuzz_test.cc"],
    data = [
        ":faulty_passes.so",
        "//:nestfuzz",
        "//corpus:known",
        "//docs/plugin:hoist_loads.so",
        "//fuzzers:coalescing_fuzzer",
        "//fuzzers:dependence_fuzzer",
        "//fuzzers:licm_fuzzer",
    ] + glob(["format1/**"]),
    deps = [
        "//harness/process",
        "//harness/report/folder",
        "//third_party:gtest",
    ],
)

cc_test(
    name = "guidance_test",
    srcs = ["guidance_test.cc"],
    deps = [
        "//fuzzers/campaign",
        "//third_party:gtest",
    ],
)

cc_binary(
    name = "narrow_passes.so",
    testonly = True,
    srcs = ["narrow_passes.cc"],
    linkshared = True,
    visibility = ["//tests:__subpackages__"],
    deps = ["@mlir"],
)
