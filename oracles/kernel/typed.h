// Typed views of instructions. `Opcode` says how `ints` and `exprs` are laid out for those who
// write them; whoever reads an instruction goes through one of these, as in `Loop{instruction}`.
#pragma once

#include "oracles/kernel/program.h"

#include <optional>

namespace nestfuzz::kernel {

using Exprs = llvm::ArrayRef<AffineExpr>;
using ValueIds = llvm::ArrayRef<ValueId>;

struct Constant {
  const Instruction &instruction;

  uint64_t lane(size_t index) const { return static_cast<uint64_t>(instruction.ints[index]); }
};

struct Shuffle {
  const Instruction &instruction;

  /// For each lane of the result, a lane of the operands laid end to end, or -1.
  llvm::ArrayRef<int64_t> sources() const { return instruction.ints; }
};

/// An AffineMin, an AffineMax or an AffineTest.
struct Affine {
  const Instruction &instruction;

  Exprs exprs() const { return instruction.exprs; }
  /// Of an AffineTest: whether that expression must be 0, rather than at least 0.
  bool isEquality(size_t index) const { return instruction.ints[index] != 0; }
};

inline uint64_t countTrips(int64_t begin, int64_t end, int64_t step) {
  if (begin >= end || step < 1)
    return 0;
  return (static_cast<uint64_t>(end) - static_cast<uint64_t>(begin) - 1) / step + 1;
}

/// One dimension of a loop. The greatest lower bound counts, and the least upper one.
struct LoopBounds {
  Exprs lower, upper;
  const AffineExpr &step;

  /// The number of trips, if there is one bound on each side and all are literal constants.
  std::optional<uint64_t> fixedTrips() const {
    auto begin = lower[0].asConstant(), end = upper[0].asConstant(), stride = step.asConstant();
    if (lower.size() > 1 || upper.size() > 1 || !begin || !end || !stride)
      return std::nullopt;
    return countTrips(*begin, *end, *stride);
  }
};

/// A For or a Parallel.
struct Loop {
  const Instruction &instruction;

  unsigned dimensions() const { return instruction.ints.size() / 2; }
  LoopBounds bounds(unsigned dimension = 0) const {
    Exprs rest = instruction.exprs;
    const int64_t *counts = instruction.ints.data();
    for (; dimension > 0; --dimension, counts += 2)
      rest = rest.drop_front(counts[0] + counts[1] + 1);
    return {rest.take_front(counts[0]), rest.slice(counts[0], counts[1]),
            rest[counts[0] + counts[1]]};
  }
  const Block &body() const { return instruction.regions[0].blocks[0]; }
  ValueId induction(unsigned dimension = 0) const { return body().arguments[dimension]; }
  /// The body's arguments that start as the operands, and go on as what it yields.
  ValueIds carried() const { return ValueIds(body().arguments).drop_front(dimensions()); }
};

/// A Branch, which always takes its first edge, or a CondBranch.
struct Jump {
  const Instruction &instruction;

  bool isConditional() const { return instruction.opcode == Opcode::CondBranch; }
  ValueId condition() const { return instruction.operands[0]; }
  size_t target(bool isFirst) const { return instruction.ints[isFirst ? 0 : 1]; }
  ValueIds arguments(bool isFirst) const {
    ValueIds all = instruction.operands;
    if (!isConditional())
      return all;
    return isFirst ? all.slice(1, instruction.ints[2]) : all.drop_front(1 + instruction.ints[2]);
  }
};

/// A Call, an Opaque or a Global.
struct Reference {
  const Instruction &instruction;

  /// Indexes `Program::functions`, `eventNames` or `globals`.
  uint32_t index() const { return instruction.ints[0]; }
};

struct Alloc {
  const Instruction &instruction;

  Exprs sizes() const { return instruction.exprs; }
  /// In bytes; 0 if none is asked for.
  uint64_t alignment() const { return instruction.ints.empty() ? 0 : instruction.ints[0]; }
};

/// A Load, a Store, a VectorLoad or a VectorStore.
struct Access {
  const Instruction &instruction;

  bool isStore() const {
    return instruction.opcode == Opcode::Store || instruction.opcode == Opcode::VectorStore;
  }
  bool isVector() const {
    return instruction.opcode == Opcode::VectorLoad || instruction.opcode == Opcode::VectorStore;
  }
  ValueId memref() const { return instruction.operands[0]; }
  /// What is loaded or stored.
  ValueId value() const { return isStore() ? instruction.operands[1] : instruction.results[0]; }
  Exprs subscripts() const { return instruction.exprs; }

  // The rest is for vector accesses.
  ValueId padding() const { return instruction.operands[1]; }
  std::optional<ValueId> mask() const {
    return instruction.operands.size() > 2 ? std::optional(instruction.operands[2]) : std::nullopt;
  }
  /// The memref's dimension along which this axis of the vector runs; -1 for a broadcast.
  int64_t dimensionOf(size_t axis) const { return instruction.ints[2 * axis]; }
  /// Whether the lane at `coordinate` is padded or skipped, rather than undefined, if it lies past
  /// the end of that dimension.
  bool pads(size_t axis, int64_t coordinate) const {
    int64_t bound = instruction.ints[2 * axis + 1];
    return bound == 0 || (bound == 2 && coordinate > 0);
  }
};

/// A Subview, a Reinterpret or a Cast.
struct Derivation {
  const Instruction &instruction;

  ValueId source() const { return instruction.operands[0]; }
  /// Offsets, sizes and strides, as the opcode has them.
  Exprs fields() const { return instruction.exprs; }
  /// Of a Subview: the source's dimensions that the result has.
  llvm::ArrayRef<int64_t> kept() const { return instruction.ints; }
};

struct Describe {
  const Instruction &instruction;

  ValueId memref() const { return instruction.operands[0]; }
  Field field() const { return static_cast<Field>(instruction.ints[0]); }
  const AffineExpr &dimension() const { return instruction.exprs[0]; }
};

/// A DmaStart or a DmaWait.
struct Dma {
  const Instruction &instruction;

  /// The subscripts into that operand.
  Exprs subscripts(size_t operand) const {
    return from(operand).take_front(instruction.ints[operand]);
  }
  /// The number of elements, and if it is strided the stride and the elements per stride.
  Exprs amounts() const { return from(instruction.operands.size()); }

private:
  Exprs from(size_t operand) const {
    Exprs rest = instruction.exprs;
    for (size_t earlier = 0; earlier < operand; ++earlier)
      rest = rest.drop_front(instruction.ints[earlier]);
    return rest;
  }
};

/// A DeviceData or a WaitQueues.
struct Directive {
  const Instruction &instruction;

  DeviceAction action(size_t operand) const {
    return static_cast<DeviceAction>(instruction.ints[operand]);
  }
  Exprs awaited() const {
    return Exprs(instruction.exprs)
        .take_front(instruction.opcode == Opcode::WaitQueues ? instruction.ints[0] : 0);
  }
  /// The queue that it joins; none for the default queue.
  Exprs queue() const { return Exprs(instruction.exprs).drop_front(awaited().size()); }
};

/// Visits each node of each affine expression of any instruction.
template <typename Visit>
void forEachAffineNode(const Instruction &instruction, Visit visit) {
  for (const AffineExpr &expr : instruction.exprs)
    for (const AffineNode &node : expr.nodes)
      visit(node);
}

/// Visits each value that those expressions name.
template <typename Visit>
void forEachAffineValue(const Instruction &instruction, Visit visit) {
  forEachAffineNode(instruction, [&](const AffineNode &node) {
    if (node.kind == AffineKind::Value)
      visit(static_cast<ValueId>(node.payload));
  });
}

} // namespace nestfuzz::kernel
