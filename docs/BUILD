exports_files(["known.md"])

exports_files(["bugs.md"])
