"""What a row of the table of targets holds, and its translation to C++."""

def mlir_pass(name, *options, **kwargs):
    """A pass. Each further argument is a list of option texts, of which one is drawn.

    Args:
      name: the pass's name in a pipeline.
      *options: lists of texts; "" leaves the option out.
      **kwargs: `on_module = True` for a pass that does not run on functions.
    """
    return struct(name = name, options = options, on_module = kwargs.get("on_module", False))

def target(name, passes = [], subject = "Pipeline", max_passes = 1, bias = {}, script = ""):
    """A fuzz target.

    Args:
      name: as `--target` takes it.
      passes: what its pipelines are made of.
      subject: a `Subject` of harness/case/case.h.
      max_passes: the length of its longest pipeline.
      bias: weights, by `Feature` of generators/core/policy.h.
      script: the kind of transform script that its programs carry, from generators/grammar/scripts.cc.
    """
    return struct(
        name = name,
        binary = name.replace("-", "_") + "_fuzzer",
        passes = passes,
        subject = subject,
        max_passes = max_passes,
        bias = bias,
        script = script,
    )

def single_pass_target(name, pass_name, bias, *options, **kwargs):
    """A target of one pass. The further arguments are those of `mlir_pass`."""
    return target(name, [mlir_pass(pass_name, *options, **kwargs)], bias = bias)

def script_target(name, script, bias):
    return target(name, [mlir_pass("transform-interpreter", on_module = True)], bias = bias, script = script)

def group(name, targets):
    """The same targets, which `--target` also takes together under `name`."""
    return [struct(group = name, **{field: getattr(row, field) for field in dir(row) if not field.startswith("to_")}) for row in targets]

def values(option, *choices):
    return ["%s=%s" % (option, value) for value in choices]

def flag(option):
    return ["", option + "=true"]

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
        _braces([json.encode(row.name), json.encode(row.group), "Subject::" + row.subject, passes, str(row.max_passes)]),
        _braces(["{Feature::%s, %s}" % item for item in row.bias.items()]),
        json.encode(row.script),
    ])

def rows_in_cc(name, rows, out):
    """Writes `rows` to `out` as initialisers of targets.cc's `Row`."""
    native.genrule(
        name = name,
        outs = [out],
        cmd = "cat > $@ <<'END'\n%s\nEND" % ",\n".join([_row_in_cc(row) for row in rows]),
    )
