"""The targets that run on affine loop nests."""

load(":rows.bzl", "flag", "mlir_pass", "target", "values")

_LICM = mlir_pass("affine-loop-invariant-code-motion")
_SCALREP = mlir_pass("affine-scalrep")
_FUSION = mlir_pass(
    "affine-loop-fusion",
    ["", "", ""] + values("mode", "producer", "producer", "sibling"),
    flag("maximal"),
    ["", "", ""] + values("compute-tolerance", 0, 10),
    ["", "", "", "fast-mem-space=2 local-buf-threshold=1"],
)
_TILE = mlir_pass(
    "affine-loop-tile",
    ["", "cache-size=1"] + values("tile-size", 1, 2, 2, 3, 3, 4, 5, 48) +
    values("tile-sizes", "2,3", "4,1,2", "3,2,2", "512,48"),
    [""] + flag("separate"),
)
_PARALLELIZE = mlir_pass(
    "affine-parallelize",
    ["", ""] + values("max-nested", 1, 2),
    flag("parallel-reductions"),
)
_UNROLL = mlir_pass(
    "affine-loop-unroll",
    ["", "unroll-factor=-1 unroll-full-threshold=3"] + values("unroll-factor", -1, 1, 2, 2, 3, 5, 8),
    [""] + flag("unroll-up-to-factor"),
    [""] + flag("cleanup-unroll"),
    ["", "", "", "unroll-num-reps=2"],
)
_UNROLL_JAM = mlir_pass("affine-loop-unroll-jam", [""] + values("unroll-jam-factor", 2, 2, 3, 8))
_NORMALIZE = mlir_pass("affine-loop-normalize", flag("promote-single-iter"))
_COALESCING = mlir_pass("affine-loop-coalescing")
_SIMPLIFY = mlir_pass("affine-simplify-structures")
_COPY_OPTIONS = [[""] + flag("skip-non-unit-stride-loops"), ["", "", "fast-mem-capacity=1"]]
_DATA_COPY = mlir_pass(
    "affine-data-copy-generate",
    ["generate-dma=false"],
    [""] + values("fast-mem-space", 0, 2),
    *_COPY_OPTIONS
)
_DATA_COPY_DMA = mlir_pass(
    "affine-data-copy-generate",
    ["generate-dma=true"],
    ["", "fast-mem-space=2"],
    ["", "", "tag-mem-space=3"],
    *_COPY_OPTIONS
)
_PIPELINE_TRANSFER = mlir_pass("affine-pipeline-data-transfer")
_VECTORIZE = mlir_pass(
    "affine-super-vectorize",
    values("virtual-vector-size", 2, 2, 3, 4, 4, 8, "2,2", "2,4", "2,2,2") +
    values("test-fastest-varying=0 virtual-vector-size", 4) +
    values("test-fastest-varying=1 virtual-vector-size", 2) +
    values("test-fastest-varying=0,1 virtual-vector-size", "2,2") +
    values("vectorize-reductions=true virtual-vector-size", 2, 2, 4, 4),
)
_GENERIC_LICM = mlir_pass("loop-invariant-code-motion")
_CSE = mlir_pass("cse")
_CANONICALIZE = mlir_pass(
    "canonicalize",
    ["", "", "top-down=false"],
    ["", "", "", "region-simplify=aggressive"],
)
_LOWER_AFFINE = mlir_pass("lower-affine")
_EXPAND_METADATA = mlir_pass("expand-strided-metadata")
_FOLD_ALIASES = mlir_pass("fold-memref-alias-ops")
_NORMALIZE_MEMREFS = mlir_pass("normalize-memrefs", on_module = True)

def _rarely(*features):
    return {feature: 0.04 for feature in features}

# Most passes leave a nest alone once it holds one of these.
_AFFINE_ONLY = _rarely("Acc", "AffineDma", "Gpu", "MemrefDma", "ScfFor", "Staging")
_NESTS = _AFFINE_ONLY | {"PerfectNests": 0.8, "RepeatedAccesses": 0.7}

# For passes that reorder iterations, which may be wrong only at large sizes.
_LARGE = {"LargeNests": 0.04}
_COPYABLE = _AFFINE_ONLY | {"Steps": 0.5, "TriangularBounds": 0.4}

AFFINE_TARGETS = [
    target(
        "licm",
        [_LICM],
        bias = {
            "Acc": 0.2,
            "AffineDma": 0.25,
            "EmptyLoops": 0.25,
            "Gpu": 0.2,
            "InvariantAccesses": 1.5,
            "MemrefDma": 0.25,
            "ProducerConsumer": 0.15,
        },
    ),
    target(
        "dependence",
        subject = "Dependence",
        bias = _AFFINE_ONLY | {"RepeatedAccesses": 0.7, "SkewedBounds": 0.15, "Steps": 0.5},
    ),
    target(
        "effects",
        subject = "Effects",
        bias = {
            "Acc": 0.4,
            "Copies": 0.4,
            "Division": 0.5,
            "Gpu": 0.4,
            "MemrefDma": 0.3,
            "SemiAffine": 0.3,
        },
    ),
    target("scalrep", [_SCALREP], bias = {"Blocks": 0.12, "RepeatedAccesses": 1.5, "ScfFor": 0.3, "Vectors": 0.25}),
    target(
        "fusion",
        [_FUSION],
        bias = _AFFINE_ONLY | _LARGE | {
            "Allocs": 0.6,
            "EmptyLoops": 0.08,
            "ProducerConsumer": 3,
            "Steps": 0.2,
            "SymbolicBounds": 0.2,
        },
    ),
    target("tile", [_TILE], bias = _NESTS | _LARGE),
    target(
        "parallelize",
        [_PARALLELIZE],
        bias = _AFFINE_ONLY | _LARGE | {"IterArgs": 0.4, "Vectors": 0.2},
    ),
    target(
        "unroll",
        [_UNROLL],
        bias = _LARGE | {"IterArgs": 0.5, "Steps": 0.5},
    ),
    target(
        "unroll-jam",
        [_UNROLL_JAM],
        bias = _NESTS | _LARGE | {"LeadingNest": 1, "SymbolicBounds": 0.2, "SymbolicSubscripts": 0.1},
    ),
    target("normalize", [_NORMALIZE], bias = _LARGE | {"AffineParallel": 0.3, "Steps": 0.7}),
    target(
        "coalescing",
        [_COALESCING],
        bias = _LARGE | {
            "IterArgs": 0.5,
            "PerfectNests": 1.4,
            "ScfFor": 0.45,
            "Steps": 0.15,
            "SymbolicBounds": 0.35,
            "TriangularBounds": 0.2,
        },
    ),
    target(
        "simplify-structures",
        [_SIMPLIFY],
        bias = {
            "AffineApply": 1.5,
            "AffineIf": 0.5,
            "DivMod": 0.8,
            "SemiAffine": 0.25,
        },
    ),
    target("data-copy", [_DATA_COPY], bias = _COPYABLE),
    target("data-copy-dma", [_DATA_COPY_DMA], bias = _COPYABLE),
    target(
        "pipeline-data-transfer",
        [_PIPELINE_TRANSFER],
        bias = {"Staging": 3, "Uninitialised": 0.25},
    ),
    target(
        "super-vectorize",
        [_VECTORIZE],
        bias = _AFFINE_ONLY | _rarely("Calls", "Vectors") | {
            "IterArgs": 0.5,
            "ProducerConsumer": 0.9,
            "RepeatedAccesses": 0.2,
        },
    ),
    target(
        "generic-licm",
        [_GENERIC_LICM],
        bias = {
            "AffineApply": 0.6,
            "Division": 0.7,
            "EmptyLoops": 0.3,
            "InvariantAccesses": 0.7,
            "SemiAffine": 0.3,
        },
    ),
    target("cse", [_CSE], bias = {"RepeatedAccesses": 1.5}),
    target(
        "canonicalize",
        [_CANONICALIZE],
        bias = {
            "AffineApply": 0.7,
            "DivMod": 0.6,
            "Linearize": 0.2,
            "SemiAffine": 0.3,
            "Views": 0.35,
        },
    ),
    target(
        "lower-affine",
        [_LOWER_AFFINE],
        bias = {
            "AffineApply": 0.5,
            "AffineParallel": 0.3,
            "DivMod": 0.6,
            "Linearize": 0.2,
        },
    ),
    target(
        "expand-strided-metadata",
        [_EXPAND_METADATA],
        bias = {"DynamicShapes": 0.4, "Reshapes": 0.5, "Views": 1.5},
    ),
    target(
        "fold-memref-alias-ops",
        [_FOLD_ALIASES],
        bias = {"MemrefAccesses": 0.8, "Reshapes": 0.5, "Vectors": 0.7, "Views": 1.5},
    ),
    target("normalize-memrefs", [_NORMALIZE_MEMREFS], bias = {"Calls": 0.25, "Layouts": 1.5}),
    target(
        "affine-fold-memref-alias-ops",
        [mlir_pass("affine-fold-memref-alias-ops")],
        bias = {"Reshapes": 0.5, "Views": 1.5},
    ),
    target(
        "raise-from-memref",
        [mlir_pass("affine-raise-from-memref")],
        bias = {"AffineApply": 0.5, "MemrefAccesses": 2},
    ),
    target(
        "simplify-min-max",
        [mlir_pass("affine-simplify-min-max")],
        bias = {"AffineApply": 2, "DivMod": 0.5, "SymbolicBounds": 0.8},
    ),
    target(
        "expand-index-ops",
        [mlir_pass("affine-expand-index-ops"), mlir_pass("affine-expand-index-ops-as-affine")],
        bias = {"Linearize": 2},
    ),
    target(
        "pipeline",
        [
            _LICM,
            _SCALREP,
            _FUSION,
            _TILE,
            _PARALLELIZE,
            _UNROLL,
            _UNROLL_JAM,
            _NORMALIZE,
            _COALESCING,
            _SIMPLIFY,
            _DATA_COPY,
            _DATA_COPY_DMA,
            _PIPELINE_TRANSFER,
            _VECTORIZE,
            _GENERIC_LICM,
            _CSE,
            _CANONICALIZE,
            _LOWER_AFFINE,
            _EXPAND_METADATA,
            _FOLD_ALIASES,
            _NORMALIZE_MEMREFS,
        ],
        max_passes = 4,
        bias = _LARGE,
    ),
    target("roundtrip", subject = "Roundtrip"),
]
