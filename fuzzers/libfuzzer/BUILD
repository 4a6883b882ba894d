load("//third_party:cc.bzl", "cc_binary", "cc_library")

package(default_visibility = [
    "//fuzzers:__pkg__",
    "//tests/fuzzers:__subpackages__",
])

exports_files([
    "target.cc",
    "target.h",
])

cc_library(
    name = "libfuzzer",
    srcs = [
        "entry_points.cc",
        "mutator_guard.cc",
        "mutator_guard.h",
        "stand_alone.cc",
        "stand_alone.h",
    ],
    hdrs = ["target.h"],
    deps = [
        "//fuzzers/engine",
        "//harness/case",
        "//harness/cause",
        "//harness/check",
        "//third_party:mlir",
    ],
    alwayslink = True,
)

# For OSS-Fuzz, whose targets share one copy of MLIR.
cc_binary(
    name = "libnestfuzz.so",
    additional_linker_inputs = ["exports.lds"],
    linkopts = [
        "-Wl,--version-script=$(location exports.lds)",
        # With the newer tag, it would not look where its executable does.
        "-Wl,--disable-new-dtags",
    ],
    linkshared = True,
    deps = [":libfuzzer"],
)
