// Regions that affine analyses do not model, and buffers that a condition chooses.
#include "generators/grammar/grammar.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;

namespace nestfuzz::generators {
namespace {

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

/// Fills the one region of `op`, after whatever `begin` writes.
bool writeRegionOf(Site &site, Operation *op, function_ref<void()> begin) {
  Block *body = &op->getRegion(0).emplaceBlock();
  if (isa<memref::AllocaScopeOp>(op))
    OpBuilder(op->getRegion(0)).create<memref::AllocaScopeReturnOp>(site.location, ValueRange());
  site.within(body, [&] {
    begin();
    writeArm(site, op->getResultTypes());
  });
  site.close(op);
  return true;
}

bool writeAllocaScope(Site &site) {
  SmallVector<Type, 1> results(site.rng.chance(0.4), site.element);
  return writeRegionOf(site, site.open<memref::AllocaScopeOp>(results), [&] {
    int64_t size = site.depth() < 2 ? site.rng.between(1, site.extent()) : 1;
    Value buffer = site.make<memref::AllocaOp>(memrefType(size, site.element));
    fill(site, buffer, site.formula(size));
    site.hot = site.scope.findBuffer(buffer)->roots;
  });
}

bool writeOtherRegion(Site &site) {
  SmallVector<Type, 1> results(site.rng.chance(0.4), site.element);
  if (site.scope.iterations() <= 16 && site.rng.chance(0.35)) {
    site.close(writeWhile(site, results));
    return true;
  }
  Operation *op = site.rng.chance(0.6) ? site.open<scf::ExecuteRegionOp>(results).getOperation()
                                       : site.open<memref::AllocaScopeOp>(results).getOperation();
  return writeRegionOf(site, op, [] {});
}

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

} // namespace

const Rules kRegionRules = {
    {writeOtherRegion, Feature::OtherRegions, 1.5, 2, 3},
    {writeBufferChoice, Feature::MemrefIterArgs, 0.4, 0.5, 4},
    {writeAllocaScope, Feature::AllocaScopes, 2, 1.5, 6},
};

} // namespace nestfuzz::generators
