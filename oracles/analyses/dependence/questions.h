// The questions that a function raises, for the verdict and for the table alike.
#pragma once

#include "oracles/analyses/dependence/witness.h"

namespace nestfuzz::dependence {

/// Visits each pair of sites of which at least one writes, at each depth.
void forEachPair(const Nest &nest, llvm::function_ref<void(const Pair &)> visit);

/// The body of each affine.for that `analysis` calls parallel.
std::vector<ScopeId> findParallelLoops(const Nest &nest, const Analysis &analysis);

/// None if `pair` is outside what an analysis answers.
std::optional<Claim> ask(const Analysis &analysis, const Pair &pair);

/// The ways for a dependence to be outside `ranges`, less those that are plainly impossible.
Term leavesRanges(WitnessSearch &search, const Conflict &conflict,
                  llvm::ArrayRef<DistanceRange> ranges);

} // namespace nestfuzz::dependence
