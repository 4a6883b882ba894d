// `affine.if`, `scf.if`, and guards that make code run once.
#include "generators/grammar/grammar.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/IntegerSet.h"

using namespace mlir;

namespace nestfuzz::generators {
namespace {

std::pair<IntegerSet, SmallVector<Value, 4>> bindSet(Site &site, const Condition &condition) {
  BoundMap bound = site.bind(condition.constraints, true);
  return {IntegerSet::get(bound.map.getNumDims(), bound.map.getNumSymbols(), bound.map.getResults(),
                          condition.isEquality),
          bound.operands};
}

bool writeBranch(Site &site, bool isAffine) {
  SmallVector<Type, 2> results;
  for (int count = site.rng.pick({0, 0, 0, 0, 1, 1, 1, 2}); count > 0; --count)
    results.push_back(drawElementType(site));
  bool hasElse = !results.empty() || site.rng.chance(0.3);
  Block *first = isAffine ? openAffineIf(site, drawCondition(site), results, hasElse)
                          : openPlainIf(site, results, hasElse);
  Operation *branch = first->getParentOp();
  for (Region &region : branch->getRegions())
    if (!region.empty())
      site.within(&region.front(), [&] { writeArm(site, results); });
  site.close(branch);
  return true;
}

bool writeAffineIf(Site &site) { return writeBranch(site, /*isAffine=*/true); }

} // namespace

void writeArm(Site &site, TypeRange results) {
  if (site.rng.chance(results.empty() ? 0.97 : 0.3))
    writeStatements(site);
  SmallVector<Value, 2> yielded;
  for (Type type : results)
    yielded.push_back(drawValue(site, type, 1));
  finishBlock(site);
  site.block()->back().setOperands(yielded);
}

Block *openAffineIf(Site &site, const Condition &condition, TypeRange results, bool hasElse) {
  auto [set, operands] = bindSet(site, condition);
  return site.open<affine::AffineIfOp>(results, set, operands, hasElse).getThenBlock();
}

void setCondition(Site &site, Operation *branch, const Condition &condition) {
  auto [set, operands] = bindSet(site, condition);
  cast<affine::AffineIfOp>(branch).setConditional(set, operands);
}

Block *openPlainIf(Site &site, TypeRange results, bool hasElse) {
  return site.open<scf::IfOp>(results, drawPredicate(site), hasElse).thenBlock();
}

bool writePlainIf(Site &site) { return writeBranch(site, /*isAffine=*/false); }

bool canRunOnce(Site &site, Block *outer) {
  for (Block *block = site.block(); block != outer; block = block->getParentOp()->getBlock()) {
    auto loop = dyn_cast<affine::AffineForOp>(block->getParentOp());
    if (site.holdsOuter || !loop || !loop.hasConstantBounds() ||
        loop.getConstantLowerBound() >= loop.getConstantUpperBound())
      return false;
  }
  return true;
}

void runOnce(Site &site, Block *outer, When when, function_ref<void()> write) {
  Condition condition;
  for (Block *block = site.block(); block != outer; block = block->getParentOp()->getBlock()) {
    Range range = site.scope.findIndex(block->getArgument(0))->range;
    if (range.count() == 1)
      continue;
    condition.constraints.push_back(site.scope.formulaOf(block->getArgument(0)) -
                                    (when == When::First ? range.low : range.high));
    condition.isEquality.push_back(true);
  }
  if (condition.constraints.empty())
    write();
  else
    site.within(openAffineIf(site, condition), write);
}

const Rules kBranchRules = {
    {writeAffineIf, Feature::AffineIf, 0.7, 2, 2},
    {writePlainIf, Feature::ScfIf, 0.7, 1.8, 2},
};

} // namespace nestfuzz::generators
