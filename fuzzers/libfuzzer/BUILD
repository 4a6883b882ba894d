load("//third_party:cc.bzl", "cc_library")

package(default_visibility = ["//fuzzers:__pkg__"])

exports_files(["target_name.cc"])

cc_library(
    name = "libfuzzer",
    srcs = [
        "entry_points.cc",
        "mutator_guard.cc",
        "mutator_guard.h",
        "stand_alone.cc",
        "stand_alone.h",
    ],
    deps = [
        "//fuzzers/engine",
        "//harness/case",
        "//harness/cause",
        "//harness/check",
        "//third_party:mlir",
    ],
    alwayslink = True,
)
