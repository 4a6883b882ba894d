exports_files(
    ["matmul.mlir"],
    visibility = ["//tests:__subpackages__"],
)
