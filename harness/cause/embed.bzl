"""Carries files inside a binary, so that it works wherever it is moved."""

def embed(name, srcs, out):
    """Writes each of `srcs` to `out` as a C++ initialiser, `{path, text},`."""
    native.genrule(
        name = name,
        srcs = srcs,
        outs = [out],
        cmd = """for file in $(SRCS); do
  printf '{"%s", R"embedded(' "$$file"; cat "$$file"; echo ')embedded"},'
done > $@""",
    )
