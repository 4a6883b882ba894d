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
    srcs = ["comparison.cc"],
    hdrs = ["comparison.h"],
    deps = ["//oracles/interpreter"],
)

cc_library(
    name = "refinement",
    srcs = [
        "input_text.cc",
        "inputs.cc",
        "trace_oracle.cc",
    ],
    hdrs = [
        "inputs.h",
        "trace_oracle.h",
    ],
    deps = [
        ":comparison",
        ":verdict",
        "//oracles/diagnosis",
        "//oracles/interpreter",
    ],
)
