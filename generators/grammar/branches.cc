// `affine.if`, `scf.if`, other ops with regions, and guards that make code run once.
#include "generators/grammar/grammar.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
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

void writeArm(Site &site, TypeRange results) {
  if (site.rng.chance(results.empty() ? 0.97 : 0.3))
    writeStatements(site);
  SmallVector<Value, 2> yielded;
  for (Type type : results)
    yielded.push_back(drawValue(site, type, 1));
  finishBlock(site);
  site.block()->back().setOperands(yielded);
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

/// Counts up to a small limit.
Operation *writeWhile(Site &site, TypeRange carried) {
  SmallVector<Value, 3> initial = {site.index(0)};
  for (Type type : carried)
    initial.push_back(drawValue(site, type, 0));
  Value limit = drawBoundedSymbol(site, {0, 3});
  SmallVector<Type, 3> types(ValueRange(initial).getTypes());
  auto loop = site.open<scf::WhileOp>(types, initial, nullptr, nullptr);
  Block *test = loop.getBeforeBody(), *body = loop.getAfterBody();
  auto builder = OpBuilder::atBlockEnd(test);
  Value goesOn = builder.create<arith::CmpIOp>(site.location, arith::CmpIPredicate::slt,
                                               test->getArgument(0), limit);
  builder.create<scf::ConditionOp>(site.location, goesOn, test->getArguments());
  site.within(body, [&] {
    writeArm(site, carried);
    body->back().insertOperands(
        0, site.make<arith::AddIOp>(body->getArgument(0), site.index(1)).getResult());
  });
  return loop;
}

} // namespace

bool writeOtherRegion(Site &site) {
  SmallVector<Type, 1> results(site.rng.chance(0.4), site.element);
  if (site.scope.iterations() <= 16 && site.rng.chance(0.35)) {
    site.close(writeWhile(site, results));
    return true;
  }
  Operation *op = site.rng.chance(0.6) ? site.open<scf::ExecuteRegionOp>(results).getOperation()
                                       : site.open<memref::AllocaScopeOp>(results).getOperation();
  Block *body = &op->getRegion(0).emplaceBlock();
  if (isa<memref::AllocaScopeOp>(op))
    OpBuilder(op->getRegion(0)).create<memref::AllocaScopeReturnOp>(site.location, ValueRange());
  site.within(body, [&] { writeArm(site, results); });
  site.close(op);
  return true;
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

bool writeAffineIf(Site &site) { return writeBranch(site, /*isAffine=*/true); }

bool writePlainIf(Site &site) { return writeBranch(site, /*isAffine=*/false); }

bool writeBufferChoice(Site &site) {
  if (site.scope.parallelDepth > 0)
    return false;
  Buffer first = drawDense(site, Use::Read), second = drawPartner(site, first, Use::Read);
  if (first.type() != second.type())
    return false;
  if (site.rng.chance(0.4)) {
    site.make<arith::SelectOp>(drawPredicate(site), first.value, second.value);
  } else {
    Type type = first.type();
    Block *arm = site.tries(Feature::AffineIf, 0.5)
                     ? openAffineIf(site, drawCondition(site), type, true)
                     : openPlainIf(site, type, true);
    Operation *branch = arm->getParentOp();
    for (auto [region, buffer] : llvm::zip(branch->getRegions(), std::array{first, second}))
      site.within(&region.front(), [&] { site.block()->back().setOperands(buffer.value); });
    site.close(branch);
  }
  site.hot = first.roots | second.roots;
  return writeStore(site);
}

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

} // namespace nestfuzz::generators
