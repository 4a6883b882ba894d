load("//third_party:cc.bzl", "cc_library")

package(default_visibility = ["//:users_of_harness"])

cc_library(
    name = "case",
    srcs = [
        "case.cc",
        "diagnostics.cc",
        "recipe.cc",
    ],
    hdrs = [
        "case.h",
        "diagnostics.h",
        "recipe.h",
    ],
    deps = [
        "//oracles/refinement:verdict",
        "//third_party:llvm",
    ],
)

cc_library(
    name = "ir",
    srcs = [
        "functions.cc",
        "source.cc",
    ],
    hdrs = [
        "first_error.h",
        "functions.h",
        "source.h",
    ],
    deps = [
        ":case",
        "//harness/process",
        "//third_party:mlir",
    ],
)
