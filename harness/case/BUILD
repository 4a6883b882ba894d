load("//third_party:cc.bzl", "cc_library")

package(default_visibility = ["//:users_of_harness"])

cc_library(
    name = "case",
    srcs = [
        "case.cc",
        "diagnostics.cc",
        "recipe.cc",
        "run_lines.cc",
    ],
    hdrs = [
        "case.h",
        "diagnostics.h",
        "recipe.h",
        "regression.h",
        "run_lines.h",
    ],
    deps = [
        "//harness/process",
        "//oracles/refinement:verdict",
        "//third_party:llvm",
    ],
)

cc_library(
    name = "ir",
    srcs = [
        "callers.cc",
        "functions.cc",
        "printing.cc",
        "script.cc",
        "source.cc",
        "unread.cc",
    ],
    hdrs = [
        "callers.h",
        "first_error.h",
        "functions.h",
        "printing.h",
        "script.h",
        "source.h",
        "unread.h",
    ],
    deps = [
        ":case",
        "//harness/process",
        "//oracles/semantics",
        "//third_party:mlir",
    ],
)
