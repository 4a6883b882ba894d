// The static shape of a function: its loops and guards, its definitions and its accesses.
#pragma once

#include "oracles/kernel/typed.h"

#include "llvm/ADT/DenseMap.h"

#include <optional>

namespace nestfuzz::dependence {

/// Indexes `Nest::scopes`. The function's body is 0.
using ScopeId = uint32_t;

/// A part of the function that runs some number of times for each run of its parent.
struct Scope {
  enum class Kind : uint8_t {
    /// Runs once.
    Plain,
    /// Region `position` of an If.
    Branch,
    /// Dimension `position` of a For or a Parallel.
    Loop,
    /// A region of a While or a block that is branched to: how often it runs is not modelled.
    Irregular,
  };
  Kind kind = Kind::Plain;
  ScopeId parent = 0;
  const kernel::Instruction *owner = nullptr;
  unsigned position = 0;
  /// The Loop and Irregular scopes around it, and itself if it is one; outermost first.
  llvm::SmallVector<ScopeId, 4> loops;

  bool isAffineLoop() const { return kind == Kind::Loop && owner->has(kernel::kAffine); }
  const kernel::Block &body() const { return owner->regions.front().blocks.front(); }
};

struct Definition {
  /// Null for a block's argument.
  const kernel::Instruction *instruction = nullptr;
  unsigned position = 0;
  ScopeId scope = 0;
};

/// One side of an instruction that reads or writes memory.
struct Site {
  const kernel::Instruction *instruction;
  ScopeId scope;
  /// Which operand is the memref.
  unsigned operand;
  bool isWrite;

  kernel::ValueId memref() const { return instruction->operands[operand]; }
  /// Whether MLIR's dependence checker answers for it.
  bool isAffine() const { return instruction->has(kernel::kAffine); }
  bool isTransfer() const { return instruction->is(kernel::kTransfer); }
};

/// Two sites, and how the executions in question are related.
struct Pair {
  const Site &source, &destination;
  unsigned depth;
  /// The affine loops around both.
  llvm::SmallVector<ScopeId, 4> commonLoops;
  /// How many loops of any kind, from the outermost, are in the same iteration for both.
  unsigned sharedLoops;

  /// The loop on which the destination is later; none within one iteration.
  std::optional<ScopeId> carrier() const {
    return depth <= commonLoops.size() ? std::optional(commonLoops[depth - 1]) : std::nullopt;
  }
};

/// A buffer, by where it comes from: an argument or an allocation by its value, or a global.
using Root = int64_t;
inline Root rootOfGlobal(int64_t index) { return -2 - index; }
/// Stands for every buffer.
inline constexpr Root kAnyRoot = -1;

class Nest {
public:
  /// Looks at the entry function only. `program` must outlive this.
  explicit Nest(const kernel::Program &program);

  const kernel::Type &typeOf(kernel::ValueId value) const {
    return program.typeOf(program.entry(), value);
  }
  /// How many loops of any kind are around the definition of `value`.
  unsigned loopDepthOf(kernel::ValueId value) const {
    return scopes[definitions[value].scope].loops.size();
  }
  bool isArgument(kernel::ValueId value) const {
    return !definitions[value].instruction && definitions[value].scope == 0;
  }
  /// The body of the For that carries `value`, if it is one of its iteration arguments or results.
  std::optional<ScopeId> carrierOf(kernel::ValueId value) const;

  /// The buffers that `memref` may be a view of.
  llvm::ArrayRef<Root> rootsOf(kernel::ValueId memref) const;
  bool mayShareBuffer(const Site &a, const Site &b) const;

  /// The deepest depth at which the two can be asked about.
  unsigned maxDepth(const Site &a, const Site &b) const;
  Pair pair(const Site &source, const Site &destination, unsigned depth) const;

  const kernel::Program &program;
  std::vector<Scope> scopes;
  /// For each value.
  std::vector<Definition> definitions;
  /// In walk order.
  std::vector<Site> sites;

private:
  ScopeId addScope(Scope scope);
  void visit(const kernel::Region &region, ScopeId scope);
  void visit(const kernel::Instruction &instruction, ScopeId scope);
  void addSites(const kernel::Instruction &instruction, ScopeId scope);
  /// The values that `memref` is a view or a choice of; nothing if that is not known.
  std::optional<llvm::SmallVector<kernel::ValueId, 2>> sourcesOf(kernel::ValueId memref) const;

  mutable std::vector<llvm::SmallVector<Root, 2>> roots;
};

/// What a region of one block yields.
inline llvm::ArrayRef<kernel::ValueId> yieldedBy(const kernel::Region &region) {
  return region.blocks.front().instructions.back().operands;
}

} // namespace nestfuzz::dependence
