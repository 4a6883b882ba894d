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
  /// operands: an i1. Undefined behaviour unless it is true.
  Assume,
  /// operands: lanes or a memref, then an i1. Gives the first, or poison unless the i1 is true.
  Promise,

  // ---- Control ---------------------------------------------------------------------------------
  /// operands: initial carried values. exprs: ints[0] lower bounds (the greatest counts), then
  /// ints[1] upper bounds (the least counts), then the step, which is undefined below 1. Bounds are
  /// sign-extended from the type of their values. regions[0] has one block whose arguments are
  /// the induction variable and the carried values. kAffine marks an affine.for. Stack memory
  /// dies with the iteration that allocated it. With kUnordered its iterations run one at a time,
  /// but in any order.
  For,
  /// exprs and ints: for each dimension as For has them. regions[0] has one block whose arguments
  /// are the induction variables. Its iterations are unordered. Result k folds operands[k], the
  /// neutral element, and what each iteration yields with reductions[k]. kAffine marks an
  /// affine.parallel, and kWorkgroup a loop without results whose iterations meet at barriers.
  Parallel,
  /// operands: an i1. regions: then, else; else may have no block.
  If,
  /// Runs regions[0], which may have many blocks, once. With kStack, its stack memory then dies.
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
  /// An observable event named Program::eventNames[ints[0]]. It reads its memref operands whole,
  /// and may write them. Events that match in two programs give and write the same values.
  Opaque,
  /// Ends the run. Its events so far are observable, and nothing else.
  Abort,

  // ---- Memory ----------------------------------------------------------------------------------
  /// operands: tokens to follow. exprs: every size. ints: its alignment in bytes, if it has one.
  /// results: the memref, uninitialised, and a token if kAsync. kStack: it dies with its scope, and
  /// freeing it is undefined. With kAsync it is a pending write of the whole allocation. A negative
  /// size is undefined.
  Alloc,
  /// operands: the memref, then tokens to follow. results: a token if kAsync. Writes the whole
  /// allocation. Undefined for a global, and for a view that starts after its allocation does.
  Free,
  /// The whole of Program::globals[ints[0]].
  Global,
  /// operands: the memref. exprs: subscripts. kAffine marks the accesses that MLIR's dependence
  /// checker answers for. Accesses with kAtomic do not race with each other.
  Load,
  /// operands: the memref, the value. Otherwise as Load.
  Store,
  /// operands: the memref, the padding (undefined where nothing may be padded), optionally a mask
  /// with a lane for each of the result's. exprs: subscripts of the first lane. ints: for each
  /// vector dimension, the memref dimension that it runs along (-1: broadcast), and then 1 if
  /// leaving that dimension is undefined, 0 if such lanes are padded, and 2 if all but the first
  /// are. Masked-off lanes are padded. Leaving any other dimension is undefined.
  VectorLoad,
  /// operands: the memref, the value, optionally a mask. As VectorLoad; padded means skipped.
  VectorStore,
  /// operands: the source. exprs: for each of its dimensions an offset, then for each a size, then
  /// for each a stride. ints: the source dimensions that the result keeps. Undefined if a size is
  /// negative or a non-empty slice leaves the source; in the result of a pass that only gives
  /// poison. Offset and strides compose.
  Subview,
  /// operands: the source. exprs: the offset from the allocation's start, sizes, strides. An access
  /// outside the allocation is undefined; the view itself is poison as for Cast.
  Reinterpret,
  /// The same view; poison if the static sizes, strides or offset of the result type are false.
  /// Strides and offset of an empty view are free, as in the result of a pass is the stride of a
  /// dimension of size 1.
  Cast,
  /// operands: a dense memref at offset 0. The same cells, grouped as the static type of the result
  /// has them. Only loads and stores may go through it.
  Regroup,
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
  /// elements, and if strided the stride and the elements per stride. ints: the rank of each.
  DmaStart,
  /// operands: tag. exprs: its subscripts, the number of elements. ints: its rank.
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
  /// operands: tokens. Runs regions[0] as one transfer. Otherwise as Copy.
  Launch,

  // ---- Tasks. Their tokens are apart from those of transfers.
  // ------------------------------------
  /// operands: tokens to follow. Runs regions[0] beside what comes next. results: what it yields,
  /// then its token. Its stack memory dies with it.
  Spawn,
  /// operands: a token or a group. Undefined for a group that has not got exactly its members.
  Await,
  /// exprs: how many members it will get. Gives a group.
  Group,
  /// operands: a token, a group. Gives the number of earlier members.
  Enlist,
  /// Orders all iterations of the Parallel with kWorkgroup around it. Undefined unless all reach
  /// it.
  Barrier,
};

/// What holds for every instruction with an opcode.
enum Trait : uint16_t {
  /// Ends a block.
  kTerminator = 1 << 0,
  kLoop = 1 << 1,
  /// Loads or stores through its first operand, at subscripts.
  kAccess = 1 << 2,
  /// Gives another view of the allocation behind its first operand.
  kView = 1 << 3,
  /// Moves many elements.
  kTransfer = 1 << 4,
  /// Waits for transfers.
  kWait = 1 << 5,
  /// Allocates, frees, transfers, waits, calls, or does something opaque.
  kEffect = 1 << 6,
  /// A real machine may stop where it is undefined, as it would not at a false view or a branch.
  kTraps = 1 << 7,
};

constexpr unsigned traitsOf(Opcode opcode) {
  using enum Opcode;
  // clang-format off
  switch (opcode) {
  case Constant: case Undefined: case Select: case Shuffle: case Reduce: case Promise: case If:
  case Scope: case Describe: case Global: return 0;
  case Scalar: case AffineMin: case AffineMax: case AffineTest: case Assume: return kTraps;
  case For: case Parallel: case While: return kLoop;
  case Yield: case Branch: case CondBranch: return kTerminator;
  case Call: case Opaque: case Abort: case Alloc: return kEffect;
  case Free: return kEffect | kTraps;
  case Load: case Store: case VectorLoad: case VectorStore: return kAccess | kTraps;
  case Subview: case Reinterpret: case Cast: case Regroup: return kView;
  case Copy: case Fill: case DmaStart: case DeviceData: return kTransfer | kEffect | kTraps;
  case DmaWait: case WaitTokens: case WaitQueues: return kWait | kEffect | kTraps;
  case Launch: case Spawn: case Await: case Group: case Enlist: case Barrier: return kEffect;
  }
  // clang-format on
  return 0;
}

using Flags = uint16_t;

enum Flag : Flags {
  kAffine = 1 << 0,
  kAsync = 1 << 1,
  kStack = 1 << 2,
  kPoison = 1 << 3,
  /// Scalar: signed or unsigned wrapping (or, for truncation, a changed value) gives poison.
  kNoSignedWrap = 1 << 4,
  kNoUnsignedWrap = 1 << 5,
  /// Scalar: a division or right shift with a remainder gives poison.
  kExact = 1 << 6,
  /// Scalar, Reduce: passes may reassociate or contract this float operation, or use a reciprocal.
  kFastMath = 1 << 7,
  /// Scalar: passes may approximate this function.
  kApproximate = 1 << 8,
  /// Scalar, Reduce: a zero may have either sign.
  kNoSignedZeros = 1 << 9,
  /// Scalar, Reduce: a NaN, or an infinity, among the operands or as the result gives poison.
  kNoNans = 1 << 10,
  kNoInfinities = 1 << 11,
  /// Load, Shuffle: the value starts or goes on with a reduction, which passes may round otherwise.
  /// Subview: so does each of its elements.
  kAccumulates = 1 << 12,
  kAtomic = 1 << 13,
  kUnordered = 1 << 14,
  kWorkgroup = 1 << 15,
};

/// `Address` is where the allocation starts, in bytes. `Identity` only tells allocations apart.
enum class Field : uint8_t { Offset, Size, Stride, Address, Identity };

/// A mapped view has a device copy and a count of the mappings that hold it. An update of an
/// unmapped view is undefined.
enum class DeviceAction : uint8_t {
  /// Counts a mapping; the first makes the device copy and fills it from the host.
  CopyIn,
  /// As CopyIn, but the device copy starts uninitialised.
  Create,
  /// ... or as zeros.
  CreateZero,
  UpdateDevice,
  UpdateHost,
  /// Drops a mapping, if there is one; the last copies to the host and frees the device copy.
  CopyOut,
  /// As CopyOut, without the copy.
  Delete,
};

} // namespace nestfuzz::kernel
