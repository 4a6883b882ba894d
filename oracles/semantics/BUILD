load("//third_party:cc.bzl", "cc_library")

cc_library(
    name = "semantics",
    srcs = glob(["*.cc"]) + [
        "builder.h",
        "combiners.h",
        "shaped.h",
        "types.h",
    ],
    hdrs = [
        "attributes.h",
        "lower.h",
        "meanings.h",
    ],
    visibility = ["//:users_of_oracles"],
    deps = [
        "//oracles/kernel",
        "//third_party:mlir",
    ],
)
