exports_files(["known.md"])
