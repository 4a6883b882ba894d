"""What a row of the table of targets holds, and its translation to C++."""

def mlir_pass(name, *options, **kwargs):
    """A pass. Each further argument is a list of option texts, of which one is drawn.

    Args:
      name: the pass's name in a pipeline.
      *options: lists of texts; "" leaves the option out.
      **kwargs: `on_module = True` for a pass that does not run on functions.
    """
    return struct(name = name, options = options, on_module = kwargs.get("on_module", False))

def target(name, passes = [], subject = "Pipeline", max_passes = 1, bias = {}):
    """A fuzz target.

    Args:
      name: as `--target` takes it.
      passes: what its pipelines are made of.
      subject: a `Subject` of harness/case/case.h.
      max_passes: the length of its longest pipeline.
      bias: weights, by `Feature` of generators/core/policy.h.
    """
    return struct(
        name = name,
        binary = name.replace("-", "_") + "_fuzzer",
        passes = passes,
        subject = subject,
        max_passes = max_passes,
        bias = bias,
    )

def _braces(items):
    return "{" + ", ".join(items) + "}"

def _strings(texts):
    return "std::vector<std::string>" + _braces([json.encode(text) for text in texts])

def _pass_in_cc(row):
    options = _braces([_strings(choices) for choices in row.options])
    return _braces([json.encode(row.name), options, json.encode(row.on_module)])

def _row_in_cc(row):
    passes = _braces([_pass_in_cc(p) for p in row.passes])
    return _braces([
        _braces([json.encode(row.name), "Subject::" + row.subject, passes, str(row.max_passes)]),
        _braces(["{Feature::%s, %s}" % item for item in row.bias.items()]),
    ])

def rows_in_cc(name, rows, out):
    """Writes `rows` to `out` as initialisers of targets.cc's `Row`."""
    native.genrule(
        name = name,
        outs = [out],
        cmd = "cat > $@ <<'END'\n%s\nEND" % ",\n".join([_row_in_cc(row) for row in rows]),
    )
