load("//third_party:cc.bzl", "cc_library")

package(default_visibility = ["//:users_of_harness"])

cc_library(
    name = "case",
    srcs = ["case.cc"],
    hdrs = ["case.h"],
    deps = ["//third_party:llvm"],
)

cc_library(
    name = "diagnostics",
    srcs = ["diagnostics.cc"],
    hdrs = ["diagnostics.h"],
    deps = [
        ":case",
        "//oracles:verdict",
    ],
)

cc_library(
    name = "signatures",
    srcs = ["signatures.cc"],
    hdrs = ["signatures.h"],
    deps = [
        "//harness/process",
        "//oracles:verdict",
    ],
)

cc_library(
    name = "checker",
    srcs = [
        "blame.cc",
        "blame.h",
        "checker.cc",
        "functions.cc",
        "judge.cc",
        "judge.h",
        "module_check.cc",
        "module_check.h",
        "source.cc",
        "transform.cc",
        "transform.h",
    ],
    hdrs = [
        "checker.h",
        "checker_state.h",
        "functions.h",
        "source.h",
    ],
    deps = [
        ":case",
        ":diagnostics",
        ":signatures",
        "//harness/analyses",
        "//harness/process",
        "//harness/subjects:external_tool",
        "//harness/subjects:pipeline",
        "//harness/subjects:registry",
        "//harness/subjects:roundtrip",
        "//oracles:trace_oracle",
        "//oracles/equivalence",
        "//oracles/semantics",
        "//oracles/smt",
        "//third_party:mlir",
    ],
)

cc_library(
    name = "isolated",
    srcs = ["isolated.cc"],
    hdrs = ["isolated.h"],
    deps = [":checker"],
)
