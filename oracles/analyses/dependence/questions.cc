#include "oracles/analyses/dependence/questions.h"

namespace nestfuzz::dependence {

void forEachPair(const Nest &nest, llvm::function_ref<void(const Pair &)> visit) {
  for (const Site &source : nest.sites) {
    for (const Site &destination : nest.sites) {
      if (!source.isWrite && !destination.isWrite)
        continue;
      unsigned maxDepth = nest.maxDepth(source, destination);
      for (unsigned depth = 1; depth <= maxDepth; ++depth)
        visit(nest.pair(source, destination, depth));
    }
  }
}

std::vector<ScopeId> findParallelLoops(const Nest &nest, const Analysis &analysis) {
  std::vector<ScopeId> loops;
  for (auto [id, scope] : llvm::enumerate(nest.scopes))
    if (scope.isAffineLoop() && scope.owner->opcode == kernel::Opcode::For &&
        analysis.isParallel(scope.owner->op))
      loops.push_back(id);
  return loops;
}

std::optional<Claim> ask(const Analysis &analysis, const Pair &pair) {
  if (!pair.source.isAffine() || !pair.destination.isAffine())
    return std::nullopt;
  return analysis.dependence(
      {pair.source.instruction->op, pair.destination.instruction->op, pair.depth});
}

Term leavesRanges(WitnessSearch &search, const Conflict &conflict,
                  llvm::ArrayRef<DistanceRange> ranges) {
  smt::Terms &terms = search.terms;
  Term leaves = Term::False;
  auto consider = [&](Term way) {
    if (!search.isRefuted(terms.both(conflict.formula, way)))
      leaves = terms.either(leaves, way);
  };
  for (auto [distance, range] : llvm::zip(conflict.distances, ranges)) {
    if (range.least)
      consider(terms.less(distance, terms.constant(*range.least)));
    if (range.greatest)
      consider(terms.less(terms.constant(*range.greatest), distance));
  }
  return terms.both(conflict.formula, leaves);
}

} // namespace nestfuzz::dependence
