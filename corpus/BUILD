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
        "kernels",
        "known",
        "regressions",
        "seeds",
        "variants",
    ]
]

exports_files(["bug_table.sh"])
