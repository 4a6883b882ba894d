load("//third_party:cc.bzl", "cc_library")
load(":rows.bzl", "rows_in_cc")
load(":targets.bzl", "TARGETS")

package(default_visibility = [
    "//cli:__subpackages__",
    "//fuzzers:__subpackages__",
    "//tests:__subpackages__",
])

rows_in_cc(
    name = "rows",
    out = "rows.inc",
    rows = TARGETS,
)

cc_library(
    name = "targets",
    srcs = [
        "rows.inc",
        "targets.cc",
    ],
    hdrs = ["targets.h"],
    deps = [
        "//generators/core:policy",
        "//harness/case",
        "//harness/compiler",
        "//third_party:mlir",
    ],
)
