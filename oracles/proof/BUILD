load("//third_party:cc.bzl", "cc_library")

cc_library(
    name = "proof",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    visibility = ["//:users_of_oracles"],
    deps = [
        "//oracles/diagnosis",
        "//oracles/proof/equivalence",
        "//oracles/proof/polyhedral",
        "//oracles/refinement",
    ],
)
