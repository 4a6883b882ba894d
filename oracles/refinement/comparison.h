// Compares two finished runs on one input.
#pragma once

#include "oracles/interpreter/run.h"

namespace nestfuzz {

/// A program with one of its runs.
struct Execution {
  const kernel::Program &program;
  const interpreter::Run &run;
};

/// Something observable in which the result does not refine the original.
struct Difference {
  enum class Kind : uint8_t {
    /// A lane of a returned value.
    Result,
    /// The final contents of a cell of an argument or a global.
    Cell,
    /// A lane that an event receives.
    EventOperand,
    /// The sizes of a returned memref, what it aliases, or which events happen at all.
    Shape,
    /// The same events happen in another order.
    EventOrder,
  };
  Kind kind;
  /// What differs, such as `%arg0[2, 1]` or `result 0`; for the last two kinds, a whole clause.
  std::string what;
  kernel::ScalarType scalar;
  interpreter::Lane before, after;
  /// For a cell: where it is in each run. A program that never names a global has no allocation.
  interpreter::AllocationId beforeAllocation = interpreter::kNoAllocation;
  interpreter::AllocationId afterAllocation = interpreter::kNoAllocation;
  int64_t cell = -1;
  /// Otherwise, in traced runs: the steps that made the values, or the events.
  interpreter::StepId beforeStep = interpreter::kNoStep;
  interpreter::StepId afterStep = interpreter::kNoStep;
  /// For a result or an operand: which, and its lane in row-major order.
  size_t position = 0, lane = 0;
};

/// Whether `after` may stand where the original has `before`.
bool refines(kernel::ScalarType type, const interpreter::Lane &before,
             const interpreter::Lane &after);

/// What passed in a comparison without being shown equal; see `interpreter::Match`.
struct Leniency {
  bool isVacuous = false, isUnbounded = false, isUnlicensed = false;
};

/// Up to `limit` differences between runs that returned or failed an assertion; none if `after`
/// refines `before`.
std::vector<Difference> compareRuns(Execution before, Execution after, const kernel::Input &input,
                                    size_t limit = 1, Leniency *leniency = nullptr);

/// `7`, `poison` or `uninitialised`.
std::string describeLane(kernel::ScalarType type, const interpreter::Lane &lane);
/// `%arg0[2, 1]`, `@table[3]` or `alloc#2[0]`; without subscripts if `cell` is negative.
std::string describeCell(Execution execution, interpreter::AllocationId allocation, int64_t cell);

} // namespace nestfuzz
