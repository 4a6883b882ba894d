workspace(name = "nestfuzz")

load("//third_party:repositories.bzl", "nestfuzz_repositories")

nestfuzz_repositories()
