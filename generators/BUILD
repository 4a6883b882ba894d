load("//third_party:cc.bzl", "cc_library")

package(default_visibility = [
    "//cli:__subpackages__",
    "//fuzzers:__subpackages__",
    "//tests:__subpackages__",
])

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
    name = "generators",
    srcs = glob(
        [
            "*.cc",
            "*.h",
        ],
        exclude = [
            "generator.h",
            "policy.*",
            "rng.h",
        ],
    ),
    hdrs = ["generator.h"],
    deps = [
        ":policy",
        "//third_party:mlir",
    ],
)
