load("//third_party:cc.bzl", "cc_library")

cc_library(
    name = "process",
    srcs = glob(["*.cc"]) + [
        "keeper.h",
        "posix.h",
        "watchdog.h",
    ],
    hdrs = [
        "binding.h",
        "child.h",
        "post_mortem.h",
        "program.h",
        "shared.h",
        "terminal.h",
    ],
    visibility = ["//:users_of_harness"],
    deps = ["//third_party:llvm"],
)
