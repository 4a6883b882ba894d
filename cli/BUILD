load("//third_party:cc.bzl", "cc_library")

cc_library(
    name = "command",
    srcs = [
        "check_files.cc",
        "check_flags.cc",
        "command.cc",
        "files.cc",
    ],
    hdrs = [
        "check_files.h",
        "check_flags.h",
        "command.h",
        "files.h",
    ],
    deps = [
        "//harness/check",
        "//third_party:mlir",
    ],
)

cc_library(
    name = "check",
    srcs = [
        "bisect.cc",
        "check.cc",
    ],
    deps = [":command"],
)

cc_library(
    name = "tables",
    srcs = [
        "deps.cc",
        "effects.cc",
        "tables.cc",
        "tables.h",
    ],
    deps = [":command"],
)

cc_library(
    name = "feature_flags",
    srcs = ["feature_flags.cc"],
    hdrs = ["feature_flags.h"],
    deps = [
        ":command",
        "//generators/grammar",
        "//third_party:mlir",
    ],
)

cc_library(
    name = "fuzz",
    srcs = [
        "fuzz.cc",
        "seeds.cc",
        "seeds.h",
    ],
    deps = [
        ":command",
        ":feature_flags",
        "//fuzzers/campaign",
        "//third_party:mlir",
    ],
)

cc_library(
    name = "run",
    srcs = [
        "run.cc",
        "run_output.cc",
        "run_output.h",
    ],
    deps = [
        ":command",
        "//third_party:mlir",
    ],
)

cc_library(
    name = "gen",
    srcs = ["gen.cc"],
    deps = [
        ":command",
        ":feature_flags",
        "//fuzzers/engine",
        "//third_party:mlir",
    ],
)

cc_library(
    name = "main",
    srcs = ["main.cc"],
    visibility = ["//:__pkg__"],
    deps = [
        ":check",
        ":fuzz",
        ":gen",
        ":reduce",
        ":report",
        ":run",
        ":tables",
        "//third_party:mlir",
        "//third_party:z3",
    ],
)

cc_library(
    name = "reduce",
    srcs = ["reduce.cc"],
    deps = [
        ":command",
        "//harness/cause",
        "//harness/reduce",
    ],
)

cc_library(
    name = "report",
    srcs = ["report.cc"],
    deps = [
        ":command",
        "//harness/cause",
        "//harness/reduce",
        "//harness/report",
        "//harness/report/page",
    ],
)
