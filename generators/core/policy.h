// What the generator may say, and how often.
#pragma once

#include "generators/core/rng.h"

#include "llvm/ADT/StringRef.h"

#include <array>
#include <bitset>
#include <optional>

namespace nestfuzz::generators {

/// A part of the grammar that each program switches on or off. With all of them off, programs are
/// rectangular `affine.for` nests of loads, stores and i32 arithmetic.
enum class Feature : uint8_t {
  // Loops and control.
  /// Loop steps above 1.
  Steps,
  /// Bounds that depend on an argument, clamped so that any value is defined.
  SymbolicBounds,
  /// Unclamped arguments as bounds and subscripts, defined only for small values.
  RawSymbols,
  /// Constant and triangular bounds with several results.
  MinMaxBounds,
  /// Bounds that depend on an outer loop.
  TriangularBounds,
  /// Bounds that sum several outer variables and arguments, each scaled and perhaps divided.
  SkewedBounds,
  /// A loop whose variable passes a power of two at which narrower integers overflow.
  FarBounds,
  /// The whole function is nests of any size with long distances, for the proofs.
  LargeNests,
  /// Loops that may never run.
  EmptyLoops,
  /// Loops that carry scalars.
  IterArgs,
  /// Loops and branches that carry or choose buffers.
  MemrefIterArgs,
  /// Nests with nothing between their loops.
  PerfectNests,
  /// A nest as the very first op of the function, the only place where some passes look.
  LeadingNest,
  AffineIf,
  AffineParallel,
  /// Reductions by scf.parallel.
  ScfParallel,
  ScfFor,
  ScfIf,
  /// Functions of several blocks, joined by `cf` branches.
  Blocks,
  /// scf.while, scf.execute_region and memref.alloca_scope, which affine analyses do not model.
  OtherRegions,
  /// A stack buffer that ends with its memref.alloca_scope.
  AllocaScopes,
  /// Calls to functions with a body.
  Calls,
  /// Private callees that are called twice, or with constants.
  SharedCallees,
  /// Calls to functions without one.
  OpaqueCalls,
  /// Fresh buffers that only such a call fills.
  FillingCalls,
  Assertions,
  /// vector.print.
  Prints,
  /// Constants beside their users, and not at the top of the function.
  LocalConstants,

  // Indices.
  /// floordiv, ceildiv and mod by constants.
  DivMod,
  /// Products of, and division by, symbols.
  SemiAffine,
  SymbolicSubscripts,
  /// Coefficients other than 1, and sums of induction variables.
  ScaledSubscripts,
  /// affine.apply, affine.min and affine.max.
  AffineApply,
  /// affine.delinearize_index and affine.linearize_index.
  Linearize,

  // Memory.
  /// memref.load and memref.store.
  MemrefAccesses,
  Prefetch,
  /// memref.alloc, memref.alloca and memref.dealloc.
  Allocs,
  /// Allocations that the function returns.
  ReturnedBuffers,
  FreedArguments,
  /// Reads of cells that may not have been written.
  Uninitialised,
  Globals,
  PrivateGlobals,
  Copies,
  /// Dynamic sizes and memref.dim.
  DynamicShapes,
  /// Buffers with strided, permuted or tiled layouts.
  Layouts,
  /// Arguments in column-major order, or with dynamic strides.
  ArgumentLayouts,
  /// Arguments and allocations outside the default memory space.
  MemorySpaces,
  /// Alignments of buffers and accesses, and memref.assume_alignment.
  Alignment,
  RankZero,
  /// subview, cast, transpose, reinterpret_cast and extract_strided_metadata.
  Views,
  /// Subviews of a lower rank than their source.
  DroppedDimensions,
  /// expand_shape and collapse_shape.
  Reshapes,
  /// Vector accesses of mixed widths.
  Vectors,
  /// Vectors of two dimensions.
  VectorTiles,

  // Transfers.
  AffineDma,
  MemrefDma,
  StridedDma,
  /// A tag that serves several DMAs, or a fast buffer that several fill or pass on.
  DmaReuse,
  Gpu,
  Acc,
  /// Waits in a later loop or iteration than their transfer.
  LateWaits,

  // Arithmetic.
  Floats,
  /// Integers other than i32, and casts.
  MixedWidths,
  Division,
  /// Comparisons and selects.
  Selects,
  /// Conditions made of several comparisons, and selects between vectors.
  Logic,
  /// nsw, nuw and exact, which may give poison.
  IntegerFlags,
  /// Counts of bits, absolute values, and extended sums and products.
  BitOps,
  /// vector.reduction of every kind.
  VectorReductions,
  /// f16 and bf16. This and the features up to `FastMath` bring `Floats` with them.
  HalfFloats,
  /// Fractions, huge and tiny numbers, -0.0, infinities and NaN.
  FloatConstants,
  /// Conversions to and from integers that may give poison, and bitcasts.
  FloatCasts,
  /// maxnumf and minnumf.
  FloatExtrema,
  MathOps,
  FastMath,

  // Ways in which accesses relate.
  /// Subscripts that ignore the innermost loops.
  InvariantAccesses,
  /// An earlier access again, or its neighbour.
  RepeatedAccesses,
  /// A cell that is loaded, combined and stored.
  Reductions,
  /// Sibling nests over like domains, each reading what an earlier one touched.
  ProducerConsumer,
  /// Loops that move a slice through a fast buffer on each iteration.
  Staging,

  // The rest of the loop stack. A program has these only if its target or its user asks.
  /// scf.for and memref accesses in place of affine ones.
  PlainNests,
  /// A loop over tiles, around one over what `affine.min` leaves of a tile.
  TileLoops,
  /// Loops whose variable is used only scaled and shifted.
  ScaledLoops,
  /// Loops over integers of a fixed width, signed or not.
  IntegerLoops,
  /// scf.parallel with stores, alone or beside its like.
  ParallelLoops,
  /// ... mapped to the blocks and threads of a gpu.
  ProcessorMaps,
  Forall,
  Switches,
  Atomics,
  /// Nests of sequential loops whose iterations share nothing.
  IndependentNests,
  /// Loops that only move vectors from some buffers to another.
  Streams,
  /// Small stack buffers with constant subscripts.
  Slots,
  /// A buffer that each iteration of a loop overwrites.
  Scratch,
  /// Buffers that live for part of a block.
  ShortLives,
  /// Memrefs of memrefs.
  Tables,
  /// Clones, reallocations, and new buffers that a loop or a branch yields.
  BufferFlow,
  /// Nothing is freed.
  KeptBuffers,
  ConditionalFrees,
  /// Arithmetic and comparisons on integers of known ranges.
  Ranges,
  /// Values that nothing uses, or only one arm of a branch.
  DeadValues,
  /// Vector transfers with masks, permutations and broadcasts.
  MaskedTransfers,
  /// Contractions, outer products, reductions, slices and dynamic positions.
  VectorAlgebra,
  Gathers,
  /// Loops that read, update and write one vector of a buffer.
  VectorSums,
  Tasks,
  /// No gpu op has a token.
  BlockingGpu,
  /// With workgroup memory and barriers.
  Launches,

  // Tensors. With the first, a whole function is made of them, as the others say.
  Tensors,
  GenericOps,
  /// Contractions, convolutions, transposes, broadcasts and named arithmetic.
  NamedOps,
  /// Indexing maps that reverse, shift, scale or divide.
  IrregularMaps,
  /// linalg.index, as data and to look elements up.
  LoopIndices,
  /// Generic ops that are a named one, or nearly.
  Contractions,
  /// Structured ops work on memrefs, into which their operands are copied.
  BufferOperands,
  /// arith ops on whole tensors.
  TensorArithmetic,
  Slices,
  Pads,
  Packs,
  /// Expansions, collapses, casts and concatenations.
  TensorReshapes,
  /// Loops and branches that carry tensors, and forall with shared outputs.
  TensorLoops,
  TensorTransfers,
  /// Results that are put into a slice or a given tensor.
  Destinations,
  UnitDimensions,
};

inline constexpr size_t kNumFeatures = static_cast<size_t>(Feature::UnitDimensions) + 1;

/// Such as `affine-dma`.
llvm::StringRef nameOf(Feature feature);
std::optional<Feature> findFeature(llvm::StringRef name);
/// The ops that show it, by the starts of their names and between commas; empty if none does.
llvm::StringRef opsOf(Feature feature);

/// Bit k stands for `Feature(k)`.
using FeatureSet = std::bitset<kNumFeatures>;

class Policy {
public:
  /// Every feature at its default weight.
  Policy();

  /// Up to 1, the chance that a program has the feature. From 1 on it is always there, and the
  /// statements that it adds are that many times as frequent. At 0 it is never generated.
  double weight(Feature feature) const { return weights[static_cast<size_t>(feature)]; }
  void setWeight(Feature feature, double value) { weights[static_cast<size_t>(feature)] = value; }
  void scale(Feature feature, double factor) { setWeight(feature, weight(feature) * factor); }

  /// Makes every program use the feature, and switches on what that takes.
  void require(Feature feature);
  /// Makes no program use it, or what builds on it.
  void forbid(Feature feature);
  /// A user's choices, which steering leaves alone.
  FeatureSet required, forbidden;

  /// The swarm of one program.
  FeatureSet drawFeatures(Rng &rng) const;

  /// The kind of transform script that programs carry, as scripts.cc names it; empty for none.
  llvm::StringRef script;

  /// A fresh program stops growing at a size drawn between half of this and all of it.
  unsigned freshOps = 36;
  /// Mutants with more ops are refused.
  unsigned maxOps = 120;
  /// Loops around any op.
  unsigned maxDepth = 3;
  /// floordiv, ceildiv and mod in the bounds and conditions around an access and in its subscripts.
  /// MLIR's dependence checker takes time and memory exponential in their number.
  unsigned maxDivisions = 6;

private:
  std::array<double, kNumFeatures> weights;
};

} // namespace nestfuzz::generators
