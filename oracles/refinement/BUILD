load("//third_party:cc.bzl", "cc_library")

package(default_visibility = ["//:users_of_oracles"])

cc_library(
    name = "verdict",
    srcs = ["verdict.cc"],
    hdrs = ["verdict.h"],
    deps = ["//oracles/kernel"],
)

cc_library(
    name = "comparison",
    srcs = [
        "cell_text.cc",
        "comparison.cc",
    ],
    hdrs = ["comparison.h"],
    deps = ["//oracles/interpreter"],
)

cc_library(
    name = "refinement",
    srcs = [
        "assumptions.cc",
        "boundaries.cc",
        "boundaries.h",
        "changes.cc",
        "changes.h",
        "input_text.cc",
        "inputs.cc",
        "interface.cc",
        "leaks.cc",
        "run_comparer.cc",
        "shortening.cc",
        "shortening.h",
        "size_fitting.cc",
        "size_fitting.h",
        "trace_oracle.cc",
        "variations.cc",
    ],
    hdrs = [
        "assumptions.h",
        "inputs.h",
        "leaks.h",
        "run_comparer.h",
        "trace_oracle.h",
        "variations.h",
    ],
    deps = [
        ":comparison",
        ":verdict",
        "//oracles/diagnosis",
        "//oracles/interpreter",
    ],
)
