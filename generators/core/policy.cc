#include "generators/core/policy.h"

namespace nestfuzz::generators {
namespace {

struct FeatureRow {
  Feature feature;
  const char *name;
  double defaultWeight;
  const char *ops = "";
};

constexpr std::array<FeatureRow, kNumFeatures> kFeatures = {{
    {Feature::Steps, "steps", 0.4},
    {Feature::SymbolicBounds, "symbolic-bounds", 0.55},
    {Feature::RawSymbols, "raw-symbols", 0.15},
    {Feature::MinMaxBounds, "min-max-bounds", 0.25},
    {Feature::TriangularBounds, "triangular-bounds", 0.3},
    {Feature::SkewedBounds, "skewed-bounds", 0.06},
    {Feature::FarBounds, "far-bounds", 0.04},
    {Feature::LargeNests, "large-nests", 0},
    {Feature::EmptyLoops, "empty-loops", 0.2},
    {Feature::IterArgs, "iter-args", 0.3},
    {Feature::MemrefIterArgs, "memref-iter-args", 0.1},
    {Feature::PerfectNests, "perfect-nests", 0.3},
    {Feature::LeadingNest, "leading-nest", 0.05},
    {Feature::AffineIf, "affine-if", 0.3, "affine.if"},
    {Feature::AffineParallel, "affine-parallel", 0.15, "affine.parallel"},
    {Feature::ScfParallel, "scf-parallel", 0.02, "scf.parallel"},
    {Feature::ScfFor, "scf-for", 0.15, "scf.for"},
    {Feature::ScfIf, "scf-if", 0.2, "scf.if"},
    {Feature::Blocks, "blocks", 0.04, "cf.br,cf.cond_br"},
    {Feature::OtherRegions, "other-regions", 0.08,
     "scf.while,scf.execute_region,memref.alloca_scope"},
    {Feature::AllocaScopes, "alloca-scopes", 0.02, "memref.alloca_scope"},
    {Feature::Calls, "calls", 0.12},
    {Feature::SharedCallees, "shared-callees", 0.3},
    {Feature::OpaqueCalls, "opaque-calls", 0.06},
    {Feature::FillingCalls, "filling-calls", 0.02},
    {Feature::Assertions, "assertions", 0.02, "cf.assert"},
    {Feature::Prints, "prints", 0.02, "vector.print"},
    {Feature::LocalConstants, "local-constants", 0.06},
    {Feature::DivMod, "div-mod", 0.35},
    {Feature::SemiAffine, "semi-affine", 0.06},
    {Feature::SymbolicSubscripts, "symbolic-subscripts", 0.3},
    {Feature::ScaledSubscripts, "scaled-subscripts", 0.5},
    {Feature::AffineApply, "affine-apply", 0.3, "affine.apply,affine.min,affine.max"},
    {Feature::Linearize, "linearize", 0.08, "affine.linearize_index,affine.delinearize_index"},
    {Feature::MemrefAccesses, "memref-accesses", 0.2, "memref.load,memref.store"},
    {Feature::Prefetch, "prefetch", 0.08, "affine.prefetch,memref.prefetch"},
    {Feature::Allocs, "allocs", 0.45, "memref.alloc"},
    {Feature::ReturnedBuffers, "returned-buffers", 0.15},
    {Feature::FreedArguments, "freed-arguments", 0.02},
    {Feature::Uninitialised, "uninitialised", 0.08},
    {Feature::Globals, "globals", 0.12, "memref.get_global"},
    {Feature::PrivateGlobals, "private-globals", 0.4},
    {Feature::Copies, "copies", 0.2, "memref.copy"},
    {Feature::DynamicShapes, "dynamic-shapes", 0.15},
    {Feature::Layouts, "layouts", 0.05},
    {Feature::ArgumentLayouts, "argument-layouts", 0.02},
    {Feature::MemorySpaces, "memory-spaces", 0.02},
    {Feature::Alignment, "alignment", 0.03},
    {Feature::RankZero, "rank-zero", 0.12},
    {Feature::Views, "views", 0.2,
     "memref.subview,memref.cast,memref.transpose,memref.reinterpret_cast,memref.extract_strided_"
     "metadata"},
    {Feature::DroppedDimensions, "dropped-dimensions", 0.6},
    {Feature::Reshapes, "reshapes", 0.05, "memref.expand_shape,memref.collapse_shape"},
    {Feature::Vectors, "vectors", 0.12, "affine.vector_,vector.load,vector.store,vector.transfer_"},
    {Feature::VectorTiles, "vector-tiles", 0.4},
    {Feature::AffineDma, "affine-dma", 0.2, "affine.dma_"},
    {Feature::MemrefDma, "memref-dma", 0.15, "memref.dma_"},
    {Feature::StridedDma, "strided-dma", 0.4},
    {Feature::DmaReuse, "dma-reuse", 0.5},
    {Feature::Gpu, "gpu", 0.15, "gpu."},
    {Feature::Acc, "acc", 0.15, "acc."},
    {Feature::LateWaits, "late-waits", 0.6},
    {Feature::Floats, "floats", 0.3},
    {Feature::MixedWidths, "mixed-widths", 0.2},
    {Feature::Division, "division", 0.25},
    {Feature::Selects, "selects", 0.25, "arith.select"},
    {Feature::Logic, "logic", 0.03},
    {Feature::IntegerFlags, "integer-flags", 0.04},
    {Feature::BitOps, "bit-ops", 0.02},
    {Feature::VectorReductions, "vector-reductions", 0.02, "vector.reduction"},
    {Feature::HalfFloats, "half-floats", 0.015},
    {Feature::FloatConstants, "float-constants", 0.015},
    {Feature::FloatCasts, "float-casts", 0.015},
    {Feature::FloatExtrema, "float-extrema", 0.015, "arith.maxnumf,arith.minnumf"},
    {Feature::MathOps, "math-ops", 0.02},
    {Feature::FastMath, "fast-math", 0.02},
    {Feature::InvariantAccesses, "invariant-accesses", 0.4},
    {Feature::RepeatedAccesses, "repeated-accesses", 0.4},
    {Feature::Reductions, "reductions", 0.35},
    {Feature::ProducerConsumer, "producer-consumer", 0.3},
    {Feature::Staging, "staging", 0.1},
    {Feature::PlainNests, "plain-nests", 0},
    {Feature::TileLoops, "tile-loops", 0},
    {Feature::ScaledLoops, "scaled-loops", 0},
    {Feature::IntegerLoops, "integer-loops", 0},
    {Feature::ParallelLoops, "parallel-loops", 0, "scf.parallel"},
    {Feature::ProcessorMaps, "processor-maps", 0},
    {Feature::Forall, "forall", 0, "scf.forall"},
    {Feature::Switches, "switches", 0, "scf.index_switch"},
    {Feature::Atomics, "atomics", 0, "memref.atomic_rmw,memref.generic_atomic_rmw"},
    {Feature::IndependentNests, "independent-nests", 0},
    {Feature::Streams, "streams", 0},
    {Feature::Slots, "slots", 0},
    {Feature::Scratch, "scratch", 0},
    {Feature::ShortLives, "short-lives", 0},
    {Feature::Tables, "tables", 0},
    {Feature::BufferFlow, "buffer-flow", 0},
    {Feature::KeptBuffers, "kept-buffers", 0},
    {Feature::ConditionalFrees, "conditional-frees", 0, "bufferization.dealloc"},
    {Feature::Ranges, "ranges", 0},
    {Feature::DeadValues, "dead-values", 0},
    {Feature::MaskedTransfers, "masked-transfers", 0},
    {Feature::VectorAlgebra, "vector-algebra", 0},
    {Feature::Gathers, "gathers", 0, "vector.gather,vector.scatter"},
    {Feature::VectorSums, "vector-sums", 0},
    {Feature::Tasks, "tasks", 0, "async."},
    {Feature::BlockingGpu, "blocking-gpu", 0},
    {Feature::Launches, "launches", 0, "gpu.launch"},
    {Feature::Tensors, "tensors", 0},
    {Feature::GenericOps, "generic-ops", 0.7, "linalg.generic"},
    {Feature::NamedOps, "named-ops", 0.5},
    {Feature::IrregularMaps, "irregular-maps", 0.15},
    {Feature::LoopIndices, "loop-indices", 0.25},
    {Feature::Contractions, "contractions", 0.15},
    {Feature::BufferOperands, "buffer-operands", 0.03},
    {Feature::TensorArithmetic, "tensor-arithmetic", 0.2},
    {Feature::Slices, "slices", 0.5, "tensor.extract_slice,tensor.insert_slice"},
    {Feature::Pads, "pads", 0.25, "tensor.pad"},
    {Feature::Packs, "packs", 0.15, "linalg.pack,linalg.unpack"},
    {Feature::TensorReshapes, "tensor-reshapes", 0.3},
    {Feature::TensorLoops, "tensor-loops", 0.35},
    {Feature::TensorTransfers, "tensor-transfers", 0.2, "vector.transfer_write"},
    {Feature::Destinations, "destinations", 0.15},
    {Feature::UnitDimensions, "unit-dimensions", 0.25},
}};

/// The first appears only with the second.
constexpr std::pair<Feature, Feature> kPrerequisites[] = {
    {Feature::SharedCallees, Feature::Calls},    {Feature::ReturnedBuffers, Feature::Allocs},
    {Feature::Uninitialised, Feature::Allocs},   {Feature::Layouts, Feature::Allocs},
    {Feature::PrivateGlobals, Feature::Globals}, {Feature::DroppedDimensions, Feature::Views},
    {Feature::VectorTiles, Feature::Vectors},    {Feature::Staging, Feature::AffineDma},
    {Feature::HalfFloats, Feature::Floats},      {Feature::FloatConstants, Feature::Floats},
    {Feature::FloatCasts, Feature::Floats},      {Feature::FloatExtrema, Feature::Floats},
    {Feature::MathOps, Feature::Floats},         {Feature::FastMath, Feature::Floats},
    {Feature::Logic, Feature::Selects},          {Feature::ProcessorMaps, Feature::ParallelLoops},
    {Feature::BlockingGpu, Feature::Gpu},        {Feature::IrregularMaps, Feature::GenericOps},
    {Feature::LoopIndices, Feature::GenericOps}};

/// Makes its statements a little more frequent.
constexpr double kRequiredWeight = 1.5;

constexpr bool rowsFollowTheEnum() {
  for (size_t k = 0; k < kNumFeatures; ++k)
    if (static_cast<size_t>(kFeatures[k].feature) != k)
      return false;
  return true;
}
static_assert(rowsFollowTheEnum());

} // namespace

llvm::StringRef nameOf(Feature feature) { return kFeatures[static_cast<size_t>(feature)].name; }

llvm::StringRef opsOf(Feature feature) { return kFeatures[static_cast<size_t>(feature)].ops; }

std::optional<Feature> findFeature(llvm::StringRef name) {
  for (const FeatureRow &row : kFeatures)
    if (row.name == name)
      return row.feature;
  return std::nullopt;
}

void Policy::require(Feature feature) {
  required.set(static_cast<size_t>(feature));
  setWeight(feature, std::max(weight(feature), kRequiredWeight));
  for (auto [dependent, prerequisite] : kPrerequisites)
    if (dependent == feature)
      require(prerequisite);
  if (feature > Feature::Tensors)
    require(Feature::Tensors);
}

void Policy::forbid(Feature feature) {
  forbidden.set(static_cast<size_t>(feature));
  setWeight(feature, 0);
  // These follow no rule of the grammar.
  if (!required[static_cast<size_t>(Feature::LargeNests)])
    setWeight(Feature::LargeNests, 0);
  for (auto [dependent, prerequisite] : kPrerequisites)
    if (prerequisite == feature)
      forbid(dependent);
}

Policy::Policy() {
  for (const FeatureRow &row : kFeatures)
    setWeight(row.feature, row.defaultWeight);
}

FeatureSet Policy::drawFeatures(Rng &rng) const {
  // Some programs are nearly plain, so that a deep bug is not hidden by a shallow one beside it.
  double density = rng.pick({0.4, 1.0, 1.0, 1.4});
  FeatureSet features;
  auto tensors = static_cast<size_t>(Feature::Tensors);
  for (size_t k = 0; k < kNumFeatures && (k <= tensors || features[tensors]); ++k)
    if (weights[k] > 0 || k < static_cast<size_t>(Feature::PlainNests))
      features[k] = weights[k] >= 1 || rng.chance(weights[k] * density);
  auto floats = static_cast<size_t>(Feature::Floats);
  for (auto k = static_cast<size_t>(Feature::HalfFloats);
       k <= static_cast<size_t>(Feature::FastMath); ++k)
    if (features[k] && weights[floats] > 0)
      features.set(floats);
  return features;
}

} // namespace nestfuzz::generators
