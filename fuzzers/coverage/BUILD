sh_binary(
    name = "coverage",
    srcs = ["report.sh"],
    data = ["//:nestfuzz"],
)
