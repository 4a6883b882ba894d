// What a run did, step by step: the memory trace and the flow of values between steps.
#pragma once

#include "oracles/kernel/program.h"

#include <cstdint>
#include <vector>

namespace nestfuzz::interpreter {

/// One lane of a value or one cell of memory. Uninitialised lanes still have bits.
struct Lane {
  enum Taint : uint16_t {
    kUninitialised = 1 << 0,
    kPoison = 1 << 1,
    /// Some float operation on the way here rounded, so that `detail` is an error bound.
    kRounded = 1 << 2,
    /// A pass may round it differently, or change the sign of a zero.
    kReorderable = 1 << 3,
    /// ... and it is a fast-math flag that allows that.
    kFastMath = 1 << 4,
    /// Of an uninitialised lane: the bits above the lowest 32 have been given a value.
    kHighBitsGiven = 1 << 5,
  };

  uint64_t bits = 0;
  uint16_t taint = 0;
  /// For poison that stands for a fault, one more than its index in `Run::deferredFaults`.
  uint16_t cause = 0;
  /// If uninitialised, which of the lowest 32 bits have been given a value. Otherwise the bits of a
  /// float that bounds the distance from the real number. lane.h reads both.
  uint32_t detail = 0;

  bool isDefined() const { return (taint & (kUninitialised | kPoison)) == 0; }
};

/// Indexes `Run::allocations`.
using AllocationId = uint32_t;
inline constexpr AllocationId kNoAllocation = ~AllocationId{0};

/// Indexes `Trace::steps`.
using StepId = uint32_t;
inline constexpr StepId kNoStep = ~StepId{0};

/// One execution of an instruction, or one iteration of a loop.
struct Step {
  const kernel::Instruction *instruction;
  /// The iteration, branch or call that this step is part of. An iteration's parent is its loop's
  /// own step, or for a Parallel the iteration of the dimension outside it.
  StepId parent = kNoStep;
  bool isIteration = false;
  /// The induction value of an iteration; otherwise the first lane of the first result.
  Lane value;
  /// The steps that made its operands and the values in its expressions; kNoStep for arguments.
  llvm::SmallVector<StepId, 3> inputs;
  /// Its part of `Trace::accesses`.
  uint32_t firstAccess = 0;
  uint32_t accessCount = 0;
};

enum class AccessKind : uint8_t {
  Read,
  Write,
  Allocate,
  Free,
  /// The host, or a queue, synchronised with the transfer that step `source` issued.
  Complete,
};

struct Access {
  AccessKind kind;
  /// Made by a transfer that stays pending after its step.
  bool isAsync = false;
  StepId step;
  AllocationId allocation = kNoAllocation;
  /// -1 for the whole allocation.
  int64_t cell = -1;
  Lane value;
  /// For a read or a write, the step that wrote the cell last; kNoStep if none did.
  StepId source = kNoStep;
};

struct Trace {
  std::vector<Step> steps;
  std::vector<Access> accesses;

  llvm::ArrayRef<Access> accessesOf(StepId step) const {
    return llvm::ArrayRef(accesses).slice(steps[step].firstAccess, steps[step].accessCount);
  }
  /// The iterations around `step`, outermost first.
  llvm::SmallVector<StepId, 4> iterationsOf(StepId step) const;
};

} // namespace nestfuzz::interpreter
