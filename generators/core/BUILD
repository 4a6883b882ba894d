load("//third_party:cc.bzl", "cc_library")

package(default_visibility = ["//:users_of_generators"])

cc_library(
    name = "policy",
    srcs = ["policy.cc"],
    hdrs = [
        "policy.h",
        "rng.h",
    ],
    deps = ["//third_party:llvm"],
)

cc_library(
    name = "core",
    srcs = glob(
        ["*.cc"],
        exclude = ["policy.cc"],
    ),
    hdrs = glob(
        ["*.h"],
        exclude = [
            "policy.h",
            "rng.h",
        ],
    ),
    deps = [
        ":policy",
        "//third_party:mlir",
    ],
)
