load("//third_party:cc.bzl", "cc_library")

cc_library(
    name = "samples",
    testonly = True,
    hdrs = ["samples.h"],
    visibility = ["//tests:__subpackages__"],
)
