"""The targets that run on tensors."""

load(":rows.bzl", "flag", "mlir_pass", "script_target", "single_pass_target", "target", "values")

_TENSORS = {"Reductions": 0.6, "Tensors": 1, "VectorReductions": 0}
_STRUCTURED = _TENSORS | {"GenericOps": 1.5, "IrregularMaps": 0.25, "LoopIndices": 0.35, "TensorLoops": 0.1}
_ALIASING = _TENSORS | {"Slices": 0.8, "TensorLoops": 0.8, "TensorReshapes": 0.4}

def _bufferize(*options):
    return mlir_pass("one-shot-bufferize", on_module = True, *options)

_BOUNDARIES = "bufferize-function-boundaries=true"

TENSOR_TARGETS = [
    target(
        "one-shot-bufferize",
        [_bufferize(
            [
                "",
                "unknown-type-conversion=identity-layout-map",
                _BOUNDARIES,
                _BOUNDARIES,
                _BOUNDARIES + " function-boundary-type-conversion=identity-layout-map",
                _BOUNDARIES + " function-boundary-type-conversion=fully-dynamic-layout-map",
                "dialect-filter=tensor,linalg,bufferization",
                "dialect-filter=scf,arith,bufferization",
            ],
            ["allow-return-allocs-from-loops=true"] + flag("allow-return-allocs-from-loops"),
            ["", "", "", "copy-before-write=true"] + values("analysis-heuristic", "top-down", "bottom-up-from-terminators"),
        )],
        bias = _ALIASING | {"Packs": 0, "TensorArithmetic": 0},
    ),
    single_pass_target("eliminate-empty-tensors", "eliminate-empty-tensors", _ALIASING | {"Destinations": 6, "GenericOps": 1}, on_module = True),
    single_pass_target("subset-hoisting", "loop-invariant-subset-hoisting", _TENSORS | {"TensorLoops": 16}),
    single_pass_target("subset-folding", "fold-tensor-subset-ops", _TENSORS | {"Slices": 4, "TensorTransfers": 1.5}),
    single_pass_target(
        "tensor-canonicalize",
        "canonicalize",
        _ALIASING | {"DynamicShapes": 0.4, "Packs": 0.4, "Pads": 0.4, "TensorLoops": 0.4, "TensorTransfers": 0.4, "UnitDimensions": 0.4},
        ["", "", "top-down=false"],
    ),
]

_TO_LOOPS = ["convert-linalg-to-loops", "convert-linalg-to-affine-loops", "convert-linalg-to-parallel-loops"]

LINALG_TARGETS = [
    single_pass_target("linalg-fuse-elementwise", "linalg-fuse-elementwise-ops", _STRUCTURED | {"GenericOps": 3, "TensorReshapes": 0.5}),
    single_pass_target("linalg-unit-dims", "linalg-fold-unit-extent-dims", _STRUCTURED | {"UnitDimensions": 1.5}, flag("use-rank-reducing-slices")),
    single_pass_target("linalg-generalize", "linalg-generalize-named-ops", _TENSORS | {"NamedOps": 2}),
    single_pass_target("linalg-specialize", "linalg-specialize-generic-ops", _STRUCTURED | {"Contractions": 2, "GenericOps": 1}),
    single_pass_target("elementwise-to-linalg", "convert-elementwise-to-linalg", _TENSORS | {"TensorArithmetic": 3}),
    target("linalg-to-loops", [mlir_pass(name) for name in _TO_LOOPS], bias = _STRUCTURED | {"BufferOperands": 1}),
]

_STATIC = _STRUCTURED | {"DynamicShapes": 0.05}

LINALG_SCRIPT_TARGETS = [
    script_target("linalg-tile-script", "tile", _STRUCTURED),
    script_target("linalg-fuse-script", "fuse", _STRUCTURED | {"Packs": 0.25, "Pads": 0.3}),
    script_target("linalg-pad-script", "pad", _STATIC | {"IrregularMaps": 0.05}),
    script_target("linalg-pack-script", "pack", _STRUCTURED | {"IrregularMaps": 0.05}),
    script_target("linalg-interchange-script", "interchange", _STRUCTURED),
    script_target("linalg-split-reduction-script", "split-reduction", _STATIC | {"Reductions": 1.5}),
    script_target("linalg-vectorize-script", "vectorize", _STATIC | {"IrregularMaps": 0.1, "LoopIndices": 0.5}),
]
