// The shapes of `scf.for` that its passes look for, and `scf.index_switch`.
#include "generators/grammar/grammar.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;

namespace nestfuzz::generators {
namespace {

Value drawBound(Site &site, Range range) {
  return site.tries(Feature::SymbolicBounds, 0.7)
             ? drawBoundedSymbol(site, range)
             : site.index(site.rng.between(range.low, range.high));
}

/// Fills a loop, whose carried values each get an update.
void writeBody(Site &site, scf::ForOp loop, function_ref<void()> begin) {
  site.within(loop.getBody(), [&] {
    begin();
    SmallVector<Value, 1> next;
    for (Value carried : loop.getRegionIterArgs())
      next.push_back(drawUpdate(site, carried));
    finishBlock(site);
    site.block()->back().setOperands(next);
  });
  site.close(loop);
}

SmallVector<Value, 1> drawCarried(Site &site) {
  if (!site.tries(Feature::IterArgs, 0.5))
    return {};
  return {drawValue(site, site.element, 0)};
}

bool writeTileLoop(Site &site) {
  if (site.depth() + 1 >= site.policy.maxDepth)
    return false;
  Rng &rng = site.rng;
  int64_t size = rng.between(2, 4);
  Value lower = rng.chance(0.7) ? site.index(0) : drawBound(site, {-2, 3});
  Value upper = drawBound(site, {rng.chance(0.3) ? -1 : size, 2 * site.extent()});
  Value step = rng.chance(0.8) ? site.index(size) : drawBound(site, {1, size});
  auto tiles = site.open<scf::ForOp>(lower, upper, step, drawCarried(site));
  writeBody(site, tiles, [&] {
    Value first = tiles.getInductionVar();
    // The usual bound, and near misses that a pass must not take for it.
    Value length =
        site.compute("affine.min affine_map<(i)[n, s] -> ($0, n - i + $1)>($2)[$3, $4]",
                     {rng.chance(0.3) ? "s" : std::to_string(size + rng.pick({0, 0, 0, 1, -1})),
                      rng.pick({0, 0, 0, 0, 1, -1}), first, upper, step});
    site.loose.push_back(length);
    if (rng.chance(0.3))
      return writeStatements(site);
    writeBody(site, site.open<scf::ForOp>(site.index(0), length, site.index(1)), [&] {
      site.loose.push_back(site.make<arith::AddIOp>(first, site.block()->getArgument(0)));
      writeStatements(site);
    });
  });
  return true;
}

bool writeScaledLoop(Site &site) {
  if (site.depth() >= site.policy.maxDepth)
    return false;
  SmallVector<Value, 2> amounts;
  for (int64_t count = site.rng.between(1, 2); count > 0; --count)
    amounts.push_back(drawBound(site, site.rng.chance(0.75) ? Range{1, 3} : Range{-2, 2}));
  auto loop = cast<scf::ForOp>(openPlainLoop(site, drawCarried(site))->getParentOp());
  writeBody(site, loop, [&] {
    Value scaled = loop.getInductionVar();
    for (Value amount : amounts) {
      std::array operands = {scaled, amount};
      if (site.rng.chance(0.3))
        std::swap(operands[0], operands[1]);
      Value next = site.compute("arith.$0 $1 : index", {site.rng.pick({"addi", "muli"}), operands});
      llvm::erase_if(site.scope.indices, [&](const Index &each) { return each.value == scaled; });
      scaled = next;
    }
    // Statements must not see the variable itself.
    site.scope.loops.back().variable = scaled;
    keep(site, scaled);
    writeStatements(site);
  });
  return true;
}

bool writeIntegerLoop(Site &site) {
  if (site.scope.iterations() > 16)
    return false;
  Rng &rng = site.rng;
  unsigned width = rng.pick({8, 16, 32, 32, 64});
  Type type = site.builder.getIntegerType(width);
  auto loop = site.open<scf::ForOp>(site.index(0), site.index(0), site.index(1), drawCarried(site));
  if (rng.chance(0.4))
    setIfKnown(loop, "unsignedCmp", site.builder.getUnitAttr());
  // An unsigned loop may cross the sign bit.
  int64_t first = !loop->hasAttr("unsignedCmp")   ? rng.between(-3, 3)
                  : width < 64 && rng.chance(0.5) ? (int64_t{1} << (width - 1)) - 3
                                                  : 0;
  site.builder.setInsertionPoint(loop);
  Value count = convert(site, drawBound(site, {0, 7}), type), lower = site.constant(type, first);
  loop.setLowerBound(lower);
  loop.setUpperBound(site.builder.createOrFold<arith::AddIOp>(site.location, lower, count));
  loop.setStep(site.constant(type, rng.between(1, 3)));
  loop.getInductionVar().setType(type);
  site.builder.setInsertionPointAfter(loop);
  writeBody(site, loop, [&] {
    site.loose.push_back(loop.getInductionVar());
    writeStore(site);
  });
  return true;
}

bool writeSwitch(Site &site) {
  Value chooser = site.depth() > 0 && site.rng.chance(0.6) ? site.scope.loops.back().variable
                                                           : drawBound(site, {-1, 3});
  SmallVector<int64_t> cases = {site.rng.between(-1, 1)};
  while (site.rng.chance(0.4))
    cases.push_back(cases.back() + site.rng.between(1, 2));
  SmallVector<Type, 1> results(site.rng.chance(0.5), site.element);
  auto branch = site.open<scf::IndexSwitchOp>(results, chooser, cases, cases.size());
  for (Region &region : branch->getRegions())
    site.within(&region.emplaceBlock(), [&] { writeArm(site, results); });
  site.close(branch);
  return true;
}

} // namespace

const Rules kCountedLoopRules = {
    {writeTileLoop, Feature::TileLoops, 5, 1, 4},
    {writeScaledLoop, Feature::ScaledLoops, 5, 1.5, 4},
    {writeIntegerLoop, Feature::IntegerLoops, 2, 1, 4},
    {writeSwitch, Feature::Switches, 1.5, 2, 3},
};

} // namespace nestfuzz::generators
