// Runs a kernel program on terms: both sides of each branch, each under its condition.
#pragma once

#include "oracles/proof/equivalence/behaviour.h"

namespace nestfuzz::equivalence {

/// How loops, and transfers of many elements, become terms.
struct LoopPlan {
  /// A loop with a fixed count, or with at most `whole` trips, is unrolled whole. Any other is
  /// unrolled `bound` times, and a run that goes on is cut.
  unsigned whole, bound;
  /// If set, a loop that may have more trips is not unrolled at all. Its state becomes unknown, and
  /// the result must have a matching loop that does the same to that state in any one iteration.
  std::optional<unsigned> summariseAbove;
};

/// These throw `GiveUp`.
Behaviour encodeOriginal(Problem &problem, const kernel::Program &program, const LoopPlan &plan);
/// Its terms mean something only where `original.isDefined` holds.
Behaviour encodeResult(Problem &problem, const kernel::Program &program, const LoopPlan &plan,
                       const Behaviour &original);

} // namespace nestfuzz::equivalence
