load("//third_party:cc.bzl", "cc_library")

package(default_visibility = ["//:users_of_harness"])

cc_library(
    name = "registry",
    srcs = ["registry.cc"],
    hdrs = ["registry.h"],
    deps = ["//third_party:mlir"],
)

cc_library(
    name = "external_tool",
    srcs = ["external_tool.cc"],
    hdrs = ["external_tool.h"],
    deps = [
        "//harness/process",
        "//third_party:llvm",
    ],
)

cc_library(
    name = "first_error",
    hdrs = ["first_error.h"],
    deps = ["//third_party:mlir"],
)

cc_library(
    name = "pipeline_text",
    srcs = ["pipeline_text.cc"],
    hdrs = ["pipeline_text.h"],
    deps = ["//third_party:llvm"],
)

cc_library(
    name = "pipeline",
    srcs = ["pipeline.cc"],
    hdrs = ["pipeline.h"],
    deps = [
        ":first_error",
        ":pipeline_text",
        ":registry",
        "//harness/process",
        "//oracles/semantics",
        "//third_party:mlir",
    ],
)

cc_library(
    name = "roundtrip",
    srcs = ["roundtrip.cc"],
    hdrs = ["roundtrip.h"],
    deps = [
        ":first_error",
        "//harness/process",
        "//oracles/semantics",
        "//third_party:mlir",
    ],
)

cc_library(
    name = "dependences",
    srcs = ["dependences.cc"],
    hdrs = ["dependences.h"],
    deps = [
        "//harness/process",
        "//third_party:mlir",
    ],
)

cc_library(
    name = "effects",
    srcs = ["effects.cc"],
    hdrs = ["effects.h"],
    deps = [
        "//harness/process",
        "//oracles/effects:declaration",
        "//oracles/semantics",
        "//third_party:mlir",
    ],
)
