load("//third_party:cc.bzl", "cc_library")

package(default_visibility = ["//:users_of_oracles"])

cc_library(
    name = "verdict",
    srcs = ["verdict.cc"],
    hdrs = ["verdict.h"],
    deps = ["//oracles/kernel"],
)

cc_library(
    name = "refinement",
    srcs = ["refinement.cc"],
    hdrs = ["refinement.h"],
    deps = ["//oracles/interpreter"],
)

cc_library(
    name = "trace_oracle",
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
        ":refinement",
        ":verdict",
        "//oracles/evidence",
        "//oracles/interpreter",
    ],
)
