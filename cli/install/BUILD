load("@mlir//:defs.bzl", "IS_DEBIAN_PACKAGE")

sh_binary(
    name = "install",
    srcs = ["install.sh"],
    data = [
        "//:LICENSE",
        "//:nestfuzz",
    ],
    visibility = ["//tests:__subpackages__"],
)

genrule(
    name = "deb",
    srcs = [
        "control",
        "//:LICENSE",
        "//:nestfuzz",
    ],
    outs = ["nestfuzz.deb"],
    cmd = "$(location make_deb.sh) $(location control) $(location //:nestfuzz) $(location //:LICENSE) $@",
    # A package can depend only on an MLIR that is one too. No host has this OS, and loading
    # @platforms//:incompatible would need the network.
    target_compatible_with = [] if IS_DEBIAN_PACKAGE else ["@platforms//os:none"],
    tools = ["make_deb.sh"],
    visibility = ["//tests:__subpackages__"],
)
