sh_test(
    name = "install_test",
    srcs = ["install_test.sh"],
    data = [
        "//cli/install",
        "//cli/install:deb",
    ],
)
