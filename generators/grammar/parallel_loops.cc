// Loops whose iterations each own some cells: `scf.parallel`, `scf.forall`, and sequential ones.
#include "generators/grammar/grammar.h"

#include "mlir/AsmParser/AsmParser.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;

namespace nestfuzz::generators {
namespace {

using Values = SmallVector<Value, 3>;

struct Domain {
  Values lower, upper, steps;
};

Domain drawDomain(Site &site, bool startsAtZero) {
  Rng &rng = site.rng;
  Domain domain;
  for (int rank = site.depth() > 0 ? 1 : rng.pick({1, 1, 2, 2, 3}); rank > 0; --rank) {
    int64_t low = startsAtZero ? 0 : rng.pick({0, 0, 0, 1, 2, -2});
    int64_t high =
        low + (site.tries(Feature::EmptyLoops, 0.25) ? -rng.between(0, 2)
                                                     : rng.between(1, site.extent() - rank / 2));
    domain.lower.push_back(site.index(low));
    domain.upper.push_back(
        high > low && site.tries(Feature::SymbolicBounds, 0.5)
            ? drawBoundedSymbol(site, {low - site.has(Feature::EmptyLoops), high})
            : site.index(high));
    if (high > low && site.tries(Feature::MinMaxBounds, 0.5))
      domain.upper.back() = site.compute("affine.min affine_map<()[n] -> ($0, n)>()[$1]",
                                         {high, drawRawSymbol(site)});
    domain.steps.push_back(
        site.index(!startsAtZero && site.tries(Feature::Steps, 0.5) ? rng.between(2, 3) : 1));
  }
  return domain;
}

void writeSharingBody(Site &site, Operation *loop) {
  SmallVector<Buffer, 4> writable = listWritable(site);
  Block *body = &loop->getRegion(0).front();
  site.within(body, [&] {
    shareBuffers(site, writable, body->getArguments());
    writeStatements(site);
    finishBlock(site);
  });
}

/// Each loop of a nest takes the next processors.
void mapToProcessors(Site &site, scf::ParallelOp loop) {
  std::string entries;
  for (unsigned dimension = 0; dimension < loop.getNumLoops(); ++dimension) {
    bool isSequential = site.scope.parallelDepth > 1 || site.rng.chance(0.15);
    entries += llvm::formatv(
        "{0}#gpu.loop_dim_map<processor = {1}, map = (d0) -> (d0), bound = (d0) -> (d0)>",
        dimension > 0 ? ", " : "",
        isSequential ? "sequential"
                     : (site.scope.parallelDepth > 0 ? "thread_" : "block_") +
                           std::string(1, "xyz"[dimension]));
  }
  loop->setAttr("mapping", parseAttribute("[" + entries + "]", loop.getContext()));
}

bool writeParallelLoops(Site &site) {
  if (site.depth() >= site.policy.maxDepth || site.scope.iterations() > 16)
    return false;
  Domain domain = drawDomain(site, /*startsAtZero=*/false);
  for (int count = 1 + site.tries(Feature::ProducerConsumer, 0.7); count > 0; --count) {
    auto loop = site.open<scf::ParallelOp>(domain.lower, domain.upper, domain.steps);
    if (site.tries(Feature::ProcessorMaps, 1))
      mapToProcessors(site, loop);
    writeSharingBody(site, loop);
  }
  return true;
}

bool writeForall(Site &site) {
  if (site.depth() >= site.policy.maxDepth || site.scope.iterations() > 16)
    return false;
  Domain domain = drawDomain(site, /*startsAtZero=*/site.rng.chance(0.5));
  auto mixed = [&](const Values &values) {
    return site.rng.chance(0.7) ? getAsOpFoldResult(values)
                                : SmallVector<OpFoldResult>(values.begin(), values.end());
  };
  auto lower = mixed(domain.lower), upper = mixed(domain.upper);
  writeSharingBody(site, site.open<scf::ForallOp>(lower, upper, mixed(domain.steps), ValueRange(),
                                                  std::nullopt));
  return true;
}

/// As a parallel loop, but written as a sequential nest.
bool writeIndependentNest(Site &site) {
  if (site.depth() > 0 || site.scope.parallelDepth > 0)
    return false;
  SmallVector<Buffer, 4> writable = listWritable(site);
  Values variables;
  int depth = site.has(Feature::PlainNests) ? 1 : site.rng.pick({2, 2, 3});
  std::function<void()> descend = [&] {
    if (std::ssize(variables) < depth) {
      Block *body = site.has(Feature::PlainNests) ? openPlainLoop(site)
                                                  : openLoop(site, drawConstantBounds(site));
      variables.push_back(body->getArgument(0));
      return site.within(body, descend);
    }
    llvm::SaveAndRestore concurrent(site.scope.parallelDepth, 1U);
    llvm::SaveAndRestore shares(site.scope.shares);
    shareBuffers(site, writable, variables);
    if (depth > 1 || !writePlainNest(site))
      writeStatements(site);
    finishBlock(site);
  };
  descend();
  return true;
}

/// Its buffer is one that nothing else touches, so that it may stand in any loop.
bool writeAtomic(Site &site) {
  Buffer cells = addBuffer(site, memrefType(site.rng.between(1, 3), site.element));
  site.scope.forget(cells.roots);
  Value at = drawPlainSubscript(site, site.formula(0), cells.cells()),
        value = drawValue(site, site.element, 1);
  const char *kind = isFloat(site.element)
                         ? site.rng.pick({"addf", "maximumf", "minimumf"})
                         : site.rng.pick({"addi", "addi", "muli", "ori", "andi", "maxs", "minu"});
  Value old = site.rng.chance(0.75)
                  ? site.compute("memref.atomic_rmw $0 $1, $2[$3] : (#1, #2) -> #1",
                                 {kind, value, cells.value, at})
                  : site.compute("memref.generic_atomic_rmw $0[$1] : #0 { ^bb0(%old: #2): %new = "
                                 "arith.add$3 %old, $2 : #2 "
                                 "memref.atomic_yield %new : #2 }",
                                 {cells.value, at, value, isFloat(site.element) ? "f" : "i"});
  if (site.scope.parallelDepth == 0)
    site.loose.push_back(old);
  return true;
}

} // namespace

const Rules kParallelLoopRules = {
    {writeParallelLoops, Feature::ParallelLoops, 6, 1, 3},
    {writeForall, Feature::Forall, 6, 1, 3},
    {writeIndependentNest, Feature::IndependentNests, 8, 0, 3},
    {writeAtomic, Feature::Atomics, 0.5, 2, 2},
};

} // namespace nestfuzz::generators
