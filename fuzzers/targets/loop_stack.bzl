"""The targets that run on scf, memrefs, vectors and tasks."""

load(":rows.bzl", "flag", "mlir_pass", "script_target", "single_pass_target", "target", "values")

def _never(*features):
    return {feature: 0 for feature in features}

_NO_TRANSFERS = _never("Acc", "AffineDma", "Gpu", "MemrefDma", "Staging")
_PLAIN = _NO_TRANSFERS | _never("AffineParallel", "FarBounds", "LeadingNest", "Prefetch") | {
    "AffineIf": 0.05,
    "Atomics": 0.04,
    "PlainNests": 1,
    "ProducerConsumer": 0.05,
    "Switches": 0.08,
}
_COUNTED = _PLAIN | {"EmptyLoops": 0.35, "IntegerLoops": 0.15, "IterArgs": 0.5, "Steps": 0.6, "TileLoops": 0.3}
_PARALLEL = _PLAIN | {"EmptyLoops": 0.35, "ParallelLoops": 2, "ScfParallel": 0.1, "Steps": 0.5}
_FORALL = _PLAIN | {"EmptyLoops": 0.3, "Forall": 2, "Steps": 0.5, "TensorLoops": 0.2, "Tensors": 0.15}

SCF_TARGETS = [
    single_pass_target("scf-peel", "scf-for-loop-peeling", _COUNTED | {"Steps": 1.5, "TileLoops": 0.6}, flag("peel-front"), ["", "skip-partial=false"]),
    single_pass_target("scf-range-folding", "scf-for-loop-range-folding", _COUNTED | {"ScaledLoops": 2}),
    target(
        "scf-specialize",
        [mlir_pass("scf-for-loop-specialization"), mlir_pass("scf-parallel-loop-specialization")],
        bias = _COUNTED | {"MinMaxBounds": 2, "ParallelLoops": 1.5, "TileLoops": 4},
    ),
    single_pass_target("scf-for-canonicalize", "scf-for-loop-canonicalization", _COUNTED | {"TileLoops": 3}),
    single_pass_target(
        "scf-canonicalize",
        "canonicalize",
        _COUNTED | {"DeadValues": 0.3, "Forall": 0.3, "OtherRegions": 0.3, "ParallelLoops": 0.3, "ScfIf": 0.5, "Switches": 0.3},
    ),
    single_pass_target("scf-for-to-while", "scf-for-to-while", _COUNTED | {"IntegerLoops": 0.4}),
    target("scf-forall", [mlir_pass("scf-forall-to-for"), mlir_pass("scf-forall-to-parallel")], bias = _FORALL),
    single_pass_target("scf-parallel-fusion", "scf-parallel-loop-fusion", _PARALLEL | {"ParallelLoops": 8, "ProducerConsumer": 3, "Views": 0.3}),
    single_pass_target(
        "scf-parallel-tile",
        "scf-parallel-loop-tiling",
        _PARALLEL,
        values("parallel-loop-tile-sizes", 1, 2, 3, 4, "2,3", "4,1,2"),
        flag("no-min-max-bounds"),
    ),
]

_LIVES = _PLAIN | {"Allocs": 1.5, "BufferFlow": 0.4, "MemrefIterArgs": 0.2, "PlainNests": 0.7, "ScfIf": 0.5, "ShortLives": 1.5, "Tables": 0.12}
_KEPT = _LIVES | _never("FreedArguments") | {"KeptBuffers": 1}
_IN_REGIONS = _KEPT | {"AffineParallel": 0.2, "BufferFlow": 1.5, "Forall": 0.1, "ParallelLoops": 0.1}
_SLOTS = _PLAIN | {"Blocks": 0.4, "ScfFor": 0.4, "ScfIf": 0.5, "Slots": 2}

BUFFER_TARGETS = [
    single_pass_target("buffer-hoisting", "buffer-hoisting", _IN_REGIONS | {"Blocks": 0.2, "BufferFlow": 6, "ShortLives": 0.1}),
    single_pass_target("buffer-loop-hoisting", "buffer-loop-hoisting", _IN_REGIONS | {"Allocs": 3, "Scratch": 0.4, "Slots": 0.5}),
    single_pass_target("promote-buffers-to-stack", "promote-buffers-to-stack", _KEPT, ["", "", "max-alloc-size-in-bytes=32"], ["", "max-rank-of-allocated-memref=2"]),
    single_pass_target("allocation-liveness", "optimize-allocation-liveness", _LIVES | {"Allocs": 3, "Tables": 0.25, "Views": 0.4}),
    single_pass_target(
        "buffer-deallocation",
        "buffer-deallocation-pipeline",
        _KEPT | _never("Blocks", "OpaqueCalls") | {"BufferFlow": 1, "Calls": 0.25, "Tables": 0},
        flag("private-function-dynamic-ownership"),
        on_module = True,
    ),
    target(
        "simplify-deallocations",
        [
            mlir_pass("buffer-deallocation-simplification"),
            mlir_pass("bufferization-lower-deallocations", on_module = True),
            mlir_pass("canonicalize"),
        ],
        bias = _LIVES | {"Allocs": 0.2, "ConditionalFrees": 3, "ShortLives": 0.1},
    ),
    single_pass_target("flatten-memref", "flatten-memref", _PLAIN | {"DynamicShapes": 0.3, "Layouts": 0.3, "Vectors": 0.3, "Views": 0.4}),
    single_pass_target("mem2reg", "mem2reg", _SLOTS, ["", "region-simplify=false"]),
    single_pass_target("sroa", "sroa", _SLOTS | {"Slots": 4}),
]

_RANGES = _PLAIN | _never("Floats") | {"IntegerLoops": 0.15, "MixedWidths": 0.5, "PlainNests": 0.7, "Ranges": 2, "Selects": 0.5}
_DEAD = _PLAIN | {"Blocks": 0.15, "Calls": 0.4, "DeadValues": 1, "IterArgs": 0.6, "OtherRegions": 0.25, "PlainNests": 0.7, "ScfIf": 0.5}

GENERIC_TARGETS = [
    single_pass_target("int-range-optimizations", "int-range-optimizations", _RANGES),
    target(
        "int-range-narrowing",
        [
            mlir_pass("arith-int-range-narrowing", values("int-bitwidths-supported", 8, 32, "8,16,32", "1,8,16,24,32")),
            mlir_pass("arith-unsigned-when-equivalent"),
        ],
        bias = _RANGES,
    ),
    single_pass_target("sccp", "sccp", _RANGES | {"Blocks": 0.2, "Calls": 0.4, "ScfIf": 0.5, "SharedCallees": 0.8}, on_module = True),
    single_pass_target("remove-dead-values", "remove-dead-values", _DEAD, on_module = True),
    single_pass_target("control-flow-sink", "control-flow-sink", _DEAD | {"DeadValues": 2}),
    single_pass_target("inline", "inline", _DEAD | {"Calls": 3, "DeadValues": 0.2, "PlainNests": 0.5}, ["", "max-iterations=1"], on_module = True),
]

_VECTORS = _PLAIN | {"Gathers": 0.15, "MaskedTransfers": 1.5, "VectorAlgebra": 0.3, "VectorSums": 0.15, "Vectors": 0.3}

VECTOR_TARGETS = [
    single_pass_target("vector-to-scf", "convert-vector-to-scf", _VECTORS, flag("full-unroll"), ["", "", "target-rank=0"]),
    single_pass_target("vector-canonicalize", "canonicalize", _VECTORS | {"TensorTransfers": 3, "Tensors": 0.2, "VectorAlgebra": 0.6}),
    target(
        "vector-lowering",
        [
            mlir_pass("lower-vector-mask"),
            mlir_pass("lower-vector-multi-reduction", ["", "lowering-strategy=inner-reduction"]),
        ],
        bias = _VECTORS | {"VectorAlgebra": 3},
    ),
]

ASYNC_TARGETS = [
    single_pass_target(
        "async-parallel-for",
        "async-parallel-for",
        _PARALLEL | _never("ScfParallel") | {"Tasks": 0.1},
        values("async-dispatch", "true", "false"),
        values("num-workers", 1, 2, 4),
        values("min-task-size", 1, 1, 2, 5),
        on_module = True,
    ),
]

GPU_TARGETS = [
    single_pass_target("gpu-async-region", "gpu-async-region", _PLAIN | {"BlockingGpu": 1, "Gpu": 1.5, "Launches": 0.3, "Tasks": 0.4}),
    single_pass_target("gpu-eliminate-barriers", "gpu-eliminate-barriers", _PLAIN | {"Launches": 4}),
    single_pass_target("parallel-loops-to-gpu", "convert-parallel-loops-to-gpu", _PARALLEL | {"ProcessorMaps": 1}),
    single_pass_target("gpu-map-parallel-loops", "gpu-map-parallel-loops", _PARALLEL),
    single_pass_target(
        "affine-for-to-gpu",
        "convert-affine-for-to-gpu",
        _NO_TRANSFERS | _never("Allocs", "LeadingNest", "ProducerConsumer") | {"IndependentNests": 50, "Steps": 0.5},
        ["gpu-block-dims=1 gpu-thread-dims=1", "gpu-block-dims=1 gpu-thread-dims=0", "gpu-block-dims=2 gpu-thread-dims=0"],
    ),
]

_QUIET = _never("Assertions", "Blocks", "FillingCalls", "OpaqueCalls", "Prints")

SCRIPT_TARGETS = [
    script_target("loop-unroll-script", "unroll", _COUNTED),
    script_target("loop-unroll-and-jam-script", "unroll-and-jam", _COUNTED | _QUIET | {"IndependentNests": 3, "SymbolicBounds": 0.2}),
    script_target("loop-peel-script", "peel", _COUNTED | {"Steps": 1.5}),
    script_target("loop-pipeline-script", "pipeline", _COUNTED | _QUIET | {"Streams": 3}),
    script_target("loop-coalesce-script", "coalesce", _COUNTED | {"PerfectNests": 1.4}),
    script_target("loop-fuse-siblings-script", "fuse-siblings", _COUNTED | _QUIET | {"ProducerConsumer": 1.5, "Streams": 3}),
    script_target("multibuffer-script", "multibuffer", _COUNTED | {"Scratch": 3}),
    script_target("hoist-transfers-script", "hoist-transfers", _VECTORS | {"EmptyLoops": 0.1, "MaskedTransfers": 0.2, "SymbolicBounds": 0.2, "VectorSums": 4}),
]
