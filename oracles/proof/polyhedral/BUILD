load("//third_party:cc.bzl", "cc_library")

cc_library(
    name = "polyhedral",
    srcs = glob(
        [
            "*.cc",
            "*.h",
        ],
        exclude = ["prover.h"],
    ),
    hdrs = ["prover.h"],
    visibility = ["//:users_of_oracles"],
    deps = [
        "//oracles/refinement",
        "//third_party:isl",
    ],
)
