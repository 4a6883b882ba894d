load("//fuzzers/targets:targets.bzl", "TARGETS")
load("//third_party:cc.bzl", "cc_binary")

package(default_visibility = ["//visibility:public"])

[
    cc_binary(
        name = row.binary,
        srcs = ["//fuzzers/libfuzzer:target.cc"],
        linkopts = ["-fsanitize=fuzzer"],
        local_defines = ["NESTFUZZ_TARGET='\"%s\"'" % row.name],
        deps = ["//fuzzers/libfuzzer"],
    )
    for row in TARGETS
]
