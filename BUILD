load("//third_party:cc.bzl", "cc_binary")

package_group(
    name = "users_of_oracles",
    packages = [
        "//cli/...",
        "//fuzzers/...",
        "//harness/...",
        "//oracles/...",
        "//tests/...",
    ],
)

package_group(
    name = "users_of_harness",
    packages = [
        "//cli/...",
        "//fuzzers/...",
        "//harness/...",
        "//tests/...",
    ],
)

package_group(
    name = "users_of_generators",
    packages = [
        "//cli/...",
        "//fuzzers/...",
        "//generators/...",
        "//tests/...",
    ],
)

exports_files(["LICENSE"])

cc_binary(
    name = "nestfuzz",
    visibility = ["//visibility:public"],
    deps = ["//cli:main"],
)
