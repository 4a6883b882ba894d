// The kernel's instruction set. Each comment gives the fields that the instruction uses and what
// it means; docs/semantics.md gives the rules common to all of them.
#pragma once

#include <cstdint>

namespace nestfuzz::kernel {

enum class Opcode : uint8_t {
  // ---- Lanes -----------------------------------------------------------------------------------
  /// ints: the bits of each lane.
  Constant,
  /// Every lane is uninitialised, or poison if `flags` has kPoison.
  Undefined,
  /// Applies `scalarOp` lane by lane to operands of equal length.
  Scalar,
  /// operands: condition (one lane, or one for each), then, else. The arms may be of any type.
  Select,
  /// Lane k of the result is lane ints[k] of the operands laid end to end; poison where -1.
  Shuffle,
  /// Folds all lanes of all operands with `scalarOp`. For floats the order is unspecified.
  Reduce,
  /// exprs: one or more. The least of them, or the greatest.
  AffineMin,
  AffineMax,
  /// exprs: constraints; ints[k] is 1 if exprs[k] must be 0 and 0 if it must be at least 0.
  /// Gives an i1: whether all hold.
  AffineTest,
  /// operands: an i1. Undefined behaviour unless it is true. With kPoison, where MLIR promises
  /// no more than an unusable value, it binds only the original: a pass may speculate it.
  Assume,

  // ---- Control ---------------------------------------------------------------------------------
  /// operands: initial carried values. exprs: ints[0] lower bounds (the greatest counts), then
  /// upper bounds (the least counts), then the step, which is undefined below 1. Bounds are
  /// sign-extended from the type of their values. regions[0] has one block whose arguments are
  /// the induction variable and the carried values. kAffine marks an affine.for.
  For,
  /// exprs: for each dimension as For has them; ints: for each dimension the number of lower and
  /// of upper bounds. regions[0] has one block whose arguments are the induction variables. Its
  /// iterations are unordered. Result k folds operands[k], the neutral element, and what each
  /// iteration yields with reductions[k]. kAffine marks an affine.parallel.
  Parallel,
  /// operands: an i1. regions: then, else; else may have no block.
  If,
  /// Runs regions[0], which may have many blocks, once.
  Scope,
  /// operands: initial values. regions[0] yields an i1 and values; while it is true regions[1]
  /// takes those and yields the next arguments of regions[0]. Otherwise they are the results.
  While,
  /// Ends a region with `operands`. In a function's body it returns them.
  Yield,
  /// Goes to block ints[0] of this region, with `operands` as its arguments.
  Branch,
  /// operands: an i1, then ints[2] arguments for block ints[0], then those for block ints[1].
  CondBranch,
  /// Calls Program::functions[ints[0]].
  Call,
  /// An observable event named Program::eventNames[ints[0]]. It reads its memref operands whole.
  /// Its results are a function of the name and of the operands' values, shapes and contents.
  Opaque,

  // ---- Memory ----------------------------------------------------------------------------------
  /// operands: tokens to follow. exprs: every size. results: the memref, uninitialised, and a
  /// token if kAsync. kStack: it dies when the function returns, and freeing it is undefined.
  /// With kAsync it is a pending write of the whole allocation. A negative size is undefined.
  Alloc,
  /// operands: the memref, then tokens to follow. results: a token if kAsync. Writes the whole
  /// allocation. Freeing an argument or a global is undefined.
  Free,
  /// The whole of Program::globals[ints[0]].
  Global,
  /// operands: the memref. exprs: subscripts. kAffine marks the accesses that MLIR's dependence
  /// checker answers for.
  Load,
  /// operands: the memref, the value. Otherwise as Load.
  Store,
  /// operands: the memref, the padding (undefined where nothing may be padded), optionally a mask
  /// with a lane for each of the result's. exprs: subscripts of the first lane. ints: for each
  /// vector dimension, the memref dimension that it runs along (-1: broadcast), and then 1 if
  /// leaving that dimension is undefined and 0 if such lanes are padded. Masked-off lanes are
  /// padded. Leaving any other dimension is undefined.
  VectorLoad,
  /// operands: the memref, the value, optionally a mask. As VectorLoad; padded means skipped.
  VectorStore,
  /// operands: the source. exprs: for each of its dimensions an offset, then for each a size, then
  /// for each a stride. ints: the source dimensions that the result keeps. Undefined if a size is
  /// negative or a non-empty slice leaves the source. That binds only the original.
  /// Offset and strides compose.
  Subview,
  /// operands: the source. exprs: the offset from the allocation's start, sizes, strides. An access
  /// outside the allocation is undefined; the view itself only as for Cast.
  Reinterpret,
  /// The same view; undefined if the static sizes, strides or offset of the result type are false.
  /// Strides and offset of an empty view are free, as in the result of a pass is the stride of a
  /// dimension of size 1.
  Cast,
  /// operands: a memref. Gives one field of it as an index: ints[0] is a `Field`, and exprs[0] the
  /// dimension, undefined outside the rank.
  Describe,

  // ---- Transfers and waits. A transfer copies at issue and owns its cells until it is waited for.
  /// operands: source, destination, then tokens to follow. results: a token if kAsync; without
  /// kAsync it first waits for those tokens. Undefined if sizes differ or the two overlap, except
  /// that copying a view onto itself does nothing.
  Copy,
  /// operands: destination, value, then tokens to follow. Otherwise as Copy.
  Fill,
  /// operands: source, destination, tag. exprs: the subscripts of each in turn, the number of
  /// elements, and if strided the stride and the elements per stride.
  DmaStart,
  /// operands: tag. exprs: its subscripts, the number of elements.
  DmaWait,
  /// operands: tokens. With kAsync gives a token for them all; without, blocks on them.
  WaitTokens,
  /// An OpenACC data directive. operands: host memrefs; ints[k] is the `DeviceAction` on the k-th.
  /// With kAsync it joins the queue exprs[0], or the default queue if there is no expression.
  DeviceData,
  /// exprs: the first ints[0] are queues to wait for (none: every queue). Without kAsync the host
  /// blocks. With it, later work on the queue given by the remaining expression, or on the
  /// default queue, follows them.
  WaitQueues,
};

enum Flag : uint8_t {
  kAffine = 1 << 0,
  kAsync = 1 << 1,
  kStack = 1 << 2,
  kPoison = 1 << 3,
  /// Scalar: signed or unsigned wrapping (or, for truncation, a changed value) gives poison.
  kNoSignedWrap = 1 << 4,
  kNoUnsignedWrap = 1 << 5,
  /// Scalar: a division or right shift with a remainder gives poison.
  kExact = 1 << 6,
  /// Scalar: passes may reorder or approximate this float operation.
  kFastMath = 1 << 7,
};

enum class Field : uint8_t { Offset, Size, Stride };

/// A mapped view has a device copy and a count of the mappings that hold it. An update of an
/// unmapped view is undefined.
enum class DeviceAction : uint8_t {
  /// Counts a mapping; the first makes the device copy and fills it from the host.
  CopyIn,
  /// As CopyIn, but the device copy starts uninitialised.
  Create,
  UpdateDevice,
  UpdateHost,
  /// Drops a mapping, if there is one; the last copies to the host and frees the device copy.
  CopyOut,
  /// As CopyOut, without the copy.
  Delete,
};

} // namespace nestfuzz::kernel
