// The dependences that a traced run shows.
#pragma once

#include "oracles/analyses/dependence/analysis.h"
#include "oracles/analyses/dependence/nest.h"
#include "oracles/interpreter/trace.h"

namespace nestfuzz::dependence {

using Point = llvm::SmallVector<int64_t, 4>;

/// Two executions that touch one element.
struct Meeting {
  /// The induction values of the For and Parallel loops around each, outermost first.
  Point source, destination;
  /// For each common affine loop.
  Point distances;
};

/// Whether some distance is outside its range.
bool isOutside(llvm::ArrayRef<int64_t> distances, llvm::ArrayRef<DistanceRange> ranges);

/// The first dependence of `pair` in `trace` that is outside `ranges`, if those are given. With
/// `expected`, only those iterations are looked at.
std::optional<Meeting> findMeeting(const Nest &nest, const interpreter::Trace &trace,
                                   const Pair &pair, llvm::ArrayRef<DistanceRange> ranges,
                                   const Meeting *expected = nullptr);

} // namespace nestfuzz::dependence
