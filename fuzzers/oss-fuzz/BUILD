filegroup(
    name = "oss-fuzz",
    srcs = glob(["*"]),
    visibility = ["//tests/fuzzers:__subpackages__"],
)
