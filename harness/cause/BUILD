load("//third_party:cc.bzl", "cc_library")
load(":embed.bzl", "embed")

embed(
    name = "known_files",
    srcs = ["//corpus:known"],
    out = "known_files.inc",
)

embed(
    name = "seed_files",
    srcs = ["//corpus:seeds"],
    out = "seed_files.inc",
)

cc_library(
    name = "cause",
    srcs = [
        "built_in.cc",
        "known_files.inc",
        "known_findings.cc",
        "seed_files.inc",
    ],
    hdrs = [
        "built_in.h",
        "known_findings.h",
    ],
    visibility = ["//:users_of_harness"],
    deps = [
        "//harness/case",
        "//harness/report/folder",
        "//oracles/refinement:verdict",
        "//third_party:llvm",
    ],
)

cc_library(
    name = "replay",
    srcs = ["replay.cc"],
    hdrs = ["replay.h"],
    visibility = ["//:users_of_harness"],
    deps = [
        ":cause",
        "//harness/check",
    ],
)
