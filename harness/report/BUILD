load("//third_party:cc.bzl", "cc_library")

package(default_visibility = ["//:users_of_harness"])

cc_library(
    name = "presentation",
    srcs = [
        "diff.cc",
        "traces.cc",
        "wording.cc",
    ],
    hdrs = [
        "diff.h",
        "traces.h",
        "wording.h",
    ],
    deps = [
        "//harness/case",
        "//harness/report/folder",
        "//third_party:llvm",
    ],
)

cc_library(
    name = "report",
    srcs = glob(
        ["*.cc"],
        exclude = [
            "diff.cc",
            "traces.cc",
            "wording.cc",
        ],
    ),
    hdrs = glob(
        ["*.h"],
        exclude = [
            "diff.h",
            "traces.h",
            "wording.h",
        ],
    ),
    deps = [
        ":presentation",
        "//harness/check",
        "//third_party:mlir",
    ],
)
