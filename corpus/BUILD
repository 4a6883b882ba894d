package(default_visibility = ["//visibility:public"])

[
    filegroup(
        name = folder,
        srcs = glob(
            [folder + "/*.mlir"],
            allow_empty = True,
        ),
    )
    for folder in [
        "known",
        "regressions",
        "seeds",
        "variants",
    ]
]
