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
    srcs = glob(["*.cc"]) + [
        "known_files.inc",
        "seed_files.inc",
    ],
    hdrs = glob(["*.h"]),
    visibility = ["//:users_of_harness"],
    deps = [
        "//harness/case",
        "//harness/cause/facts",
        "//harness/check",
        "//harness/compiler",
        "//harness/report/folder",
        "//third_party:mlir",
    ],
)
