load("@mlir//:defs.bzl", "IS_DEBIAN_PACKAGE")

# A sanitized library needs executables with the same flags, which only build.sh passes on.
_PLAIN_BUILD = select({
    "//third_party:asan": ["@platforms//os:none"],
    "//conditions:default": [],
})

sh_test(
    name = "package_test",
    srcs = ["package_test.sh"],
    data = [
        "//corpus:seeds",
        "//fuzzers/libfuzzer:libnestfuzz.so",
        "//fuzzers/libfuzzer:target.cc",
        "//fuzzers/libfuzzer:target.h",
        "//fuzzers/oss-fuzz",
    ],
    target_compatible_with = _PLAIN_BUILD,
)

sh_test(
    name = "libraries_test",
    srcs = ["libraries_test.sh"],
    data = [
        "//fuzzers/libfuzzer:libnestfuzz.so",
        "//fuzzers/oss-fuzz",
    ],
    target_compatible_with = [] if IS_DEBIAN_PACKAGE else ["@platforms//os:none"],
)
