// What a dependence analysis answers, as plain data.
#pragma once

#include "oracles/kernel/program.h"

#include <functional>
#include <optional>

namespace nestfuzz::dependence {

/// Does an execution of `destination` touch an element that an earlier one of `source` touched?
/// With c affine loops around both, a depth d up to c asks about executions that agree on the outer
/// d - 1 loops and are later on loop d. Depth c + 1 asks about one iteration, source first.
struct Question {
  kernel::OpId source, destination;
  unsigned depth;
};

/// Destination minus source, in induction values. Both ends are included; a missing one is open.
struct DistanceRange {
  std::optional<int64_t> least, greatest;

  bool contains(int64_t distance) const {
    return least.value_or(distance) <= distance && distance <= greatest.value_or(distance);
  }
};

enum class Answer : uint8_t { Independent, Dependent, Unknown };

struct Claim {
  Answer answer = Answer::Unknown;
  /// If dependent: none, or one for each common loop, outermost first.
  llvm::SmallVector<DistanceRange, 4> distances;
};

/// The analysis under test.
struct Analysis {
  /// Asked of affine accesses, at least one of them a store.
  std::function<Claim(const Question &)> dependence;
  /// Asked of each affine.for: whether memory lets its iterations run in any order.
  std::function<bool(kernel::OpId loop)> isParallel;
};

} // namespace nestfuzz::dependence
