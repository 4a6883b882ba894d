load("//third_party:cc.bzl", "cc_binary")

package(default_visibility = ["//tests:__subpackages__"])

exports_files(glob(["*.mlir"]))

[
    cc_binary(
        name = name + ".so",
        srcs = [name + ".cc"],
        linkshared = True,
        deps = ["@mlir"],
    )
    for name in [
        "hoist_loads",
        "tiny_dialect",
    ]
]
