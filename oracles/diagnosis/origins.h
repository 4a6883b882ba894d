// Relates the ops of a pass's result to those of the original, by their stamps.
#pragma once

#include "oracles/diagnosis/diagnosis.h"
#include "oracles/kernel/typed.h"

#include "llvm/ADT/DenseMap.h"

namespace nestfuzz::diagnosis {

using interpreter::kNoStep;
using interpreter::StepId;
using kernel::Instruction;
using kernel::Stamp;

/// What an instruction does, in one word: `load`, `store`, `copy`, `wait`, `division`...
llvm::StringRef roleOf(const Instruction &instruction);

/// One traced run, read in terms of ops.
struct Side : Execution {
  const interpreter::Step &step(StepId id) const { return run.trace.steps[id]; }
  const Instruction &instruction(StepId id) const { return *step(id).instruction; }
  const kernel::SourceOp &op(StepId id) const { return program.ops[instruction(id).op]; }
  Stamp stamp(StepId id) const { return id == kNoStep ? kernel::kNoStamp : op(id).stamp; }
  /// The last access that wrote the cell, or null.
  const interpreter::Access *lastWrite(interpreter::AllocationId allocation, int64_t cell) const;
  /// The last step of `op` that touched the cell, else its last step.
  StepId lastStepOf(kernel::OpId op, interpreter::AllocationId allocation, int64_t cell) const;
};

class Origins {
public:
  Origins(const kernel::Program &before, const kernel::Program &after);

  /// Whether the result has the same ops, only in other places.
  bool isOnlyMotion() const { return onlyMotion; }
  /// The stamps of the loops that the op has left.
  llvm::ArrayRef<Stamp> loopsLeft(Stamp stamp) const;
  bool hasMoved(Stamp stamp) const { return !loopsLeft(stamp).empty(); }
  /// Whether the op stood directly in an `if` that the result does not have.
  bool hasLostBranch(Stamp stamp) const;
  /// Whether `op` of the result is one of the original's, or a clone of one.
  bool isInherited(const kernel::SourceOp &op) const;

  /// How a pass would have had to see that the ops with these stamps touch the same memory.
  struct Relation {
    /// They reach it through different SSA values.
    bool isAlias = false;
    /// The name of one that is not an affine load or store.
    llvm::StringRef otherOp;
  };
  Relation relate(Stamp first, Stamp second) const;
  /// `text` is the note on `first`.
  Explanation describeConflict(llvm::StringRef name, Stamp first, Stamp second,
                               llvm::StringRef text) const;

private:
  struct Original {
    kernel::OpId op;
    const kernel::Function *function = nullptr;
    /// Its instruction that touches memory, if it has one.
    const Instruction *access = nullptr;
    llvm::SmallVector<Stamp, 2> loopsLeft;
    bool isKept = false;
  };
  const Original *find(Stamp stamp) const;
  llvm::SmallVector<kernel::ValueId> memrefsOf(const Original &original) const;
  /// A bit for each global that is an operand of its access.
  uint64_t globalsOf(const Original &original) const;

  const kernel::Program &before;
  llvm::DenseMap<uint64_t, Original> originals;
  bool onlyMotion;
};

/// Whether the pass added the op that made this allocation of the result.
bool isNewBuffer(const Side &after, const Origins &origins, interpreter::AllocationId id);

/// For a result in which ops only moved. May find nothing.
std::vector<Explanation> explainMotion(const Failure &failure, const Origins &origins);
/// For a result that runs the iterations of a loop side by side, if a dependence forbids that.
std::optional<Explanation> explainInterleaving(const Failure &failure, const Origins &origins);
/// For any result.
Explanation explainFault(const Failure &failure, const Origins &origins);
Explanation explainDifference(const Failure &failure, const Difference &difference,
                              const Origins &origins);

} // namespace nestfuzz::diagnosis
