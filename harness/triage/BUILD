load("//third_party:cc.bzl", "cc_library")

package(default_visibility = ["//:users_of_harness"])

cc_library(
    name = "reducer",
    srcs = ["reducer.cc"] + glob(["reduction/*"]),
    hdrs = ["reducer.h"],
    deps = [
        "//harness:diagnostics",
        "//harness:isolated",
        "//harness/subjects:pipeline_text",
        "//oracles/semantics",
        "//third_party:mlir",
    ],
)

cc_library(
    name = "presentation",
    srcs = [
        "reporting/diff.cc",
        "reporting/traces.cc",
        "reporting/wording.cc",
    ],
    hdrs = [
        "reporting/diff.h",
        "reporting/traces.h",
        "reporting/wording.h",
    ],
    visibility = ["//tests:__subpackages__"],
    deps = [
        "//harness:case",
        "//harness/campaign_folder",
        "//harness/subjects:pipeline_text",
        "//third_party:llvm",
    ],
)

cc_library(
    name = "reports",
    srcs = [
        "reporting/issue.cc",
        "reporting/issue.h",
        "reporting/lit_tests.cc",
        "reporting/lit_tests.h",
        "reporting/replay.cc",
        "reporting/replay.h",
        "reporting/runner_program.cc",
        "reporting/runner_program.h",
        "reporting/trace_summary.cc",
        "reports.cc",
    ],
    hdrs = ["reports.h"],
    deps = [
        ":presentation",
        "//harness:checker",
        "//harness:diagnostics",
        "//oracles:refinement",
        "//oracles/semantics",
        "//third_party:mlir",
    ],
)

genrule(
    name = "style",
    srcs = ["page/style.css"],
    outs = ["page/style.inc"],
    cmd = "(echo 'R\"css('; cat $<; echo ')css\"') > $@",
    visibility = ["//visibility:private"],
)

cc_library(
    name = "page",
    srcs = [
        "page.cc",
        ":style",
    ] + glob([
        "page/*.cc",
        "page/*.h",
    ]),
    hdrs = ["page.h"],
    deps = [
        ":presentation",
        "//third_party:llvm",
    ],
)
