package(default_visibility = ["//:users_of_harness"])

cc_library(
    name = "case",
    hdrs = ["case.h"],
    deps = ["//third_party:llvm"],
)
