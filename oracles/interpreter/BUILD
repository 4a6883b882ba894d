load("//third_party:cc.bzl", "cc_library")

cc_library(
    name = "interpreter",
    srcs = glob(["*.cc"]) + [
        "cell.h",
        "machine.h",
        "ordering.h",
        "partners.h",
        "rounding.h",
        "shortcuts.h",
        "tasks.h",
        "view.h",
    ],
    hdrs = [
        "call_depth.h",
        "lane.h",
        "run.h",
        "trace.h",
    ],
    visibility = ["//:users_of_oracles"],
    deps = ["//oracles/kernel"],
)
