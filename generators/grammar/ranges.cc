// What analyses of values look for: integers of known ranges, constants, and unused values.
#include "generators/grammar/grammar.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;

namespace nestfuzz::generators {
namespace {

/// Small, or at an end of the type's range.
Value drawNumber(Site &site, Type type) {
  unsigned width = type.isIndex() ? 32 : type.getIntOrFloatBitWidth();
  if (site.rng.chance(0.8))
    return site.constant(type, site.rng.between(-4, 9));
  APInt end =
      site.rng.chance(0.5) ? APInt::getSignedMinValue(width) : APInt::getSignedMaxValue(width);
  return site.constant(type, (end + site.rng.pick({0, 0, 1, -1})).getSExtValue());
}

Value apply(Site &site, StringRef op, Value a, Value b) {
  return site.make(OperationState(site.location, ("arith." + op).str(), {a, b}, a.getType()))
      ->getResult(0);
}

Value drawUnknown(Site &site, Type type) {
  const Value *known = pickWeighted(site.rng, site.scope.values, [&](Value value) {
    return value.getType() == type && isa<BlockArgument>(value);
  });
  return type.isIndex()                  ? drawRawSymbol(site)
         : known && site.rng.chance(0.7) ? *known
                                         : site.addArgument(type);
}

Value drawRanged(Site &site, Type type, unsigned height);

Value drawComparison(Site &site, Type type, unsigned height) {
  Value left = drawRanged(site, type, height);
  return compare(site, left,
                 site.rng.chance(0.7) ? drawNumber(site, type) : drawRanged(site, type, 0));
}

Value drawRangedLeaf(Site &site, Type type) {
  Rng &rng = site.rng;
  if (rng.chance(0.25))
    return drawNumber(site, type);
  if (site.depth() > 0 && rng.chance(0.4))
    return convert(site, rng.pick(site.scope.loops).variable, type);
  Value unknown = drawUnknown(site, type);
  if (rng.chance(0.3))
    return apply(site, rng.pick({"andi", "remui", "remsi", "minui"}), unknown,
                 site.constant(type, rng.between(1, 15)));
  Value bounded = apply(site, "minsi", unknown, drawNumber(site, type));
  return rng.chance(0.7) ? apply(site, "maxsi", bounded, drawNumber(site, type)) : bounded;
}

Value drawRanged(Site &site, Type type, unsigned height) {
  Rng &rng = site.rng;
  if (height == 0 || site.opsLeft < 0)
    return drawRangedLeaf(site, type);
  if (rng.chance(0.12))
    return convert(
        site, drawRanged(site, site.builder.getIntegerType(rng.pick({8, 16, 32, 64})), height - 1),
        type);
  Value left = drawRanged(site, type, height - 1);
  switch (rng.below(8)) {
  case 0:
  case 1: {
    // A divisor that is neither 0 nor -1.
    Value divisor = rng.chance(0.7) ? site.constant(type, rng.pick({1, 2, 3, 7, -2, -3}))
                                    : apply(site, "maxsi", drawRangedLeaf(site, type),
                                            site.constant(type, rng.between(1, 2)));
    return apply(
        site,
        rng.pick({"divsi", "divui", "ceildivsi", "ceildivui", "floordivsi", "remsi", "remui"}),
        left, divisor);
  }
  case 2: {
    Value amount = site.constant(type, rng.below(8));
    return apply(site, rng.pick({"shli", "shrsi", "shrui"}), left, amount);
  }
  case 3: {
    Value condition = drawComparison(site, type, 0);
    return site.make<arith::SelectOp>(condition, left, drawRanged(site, type, 0));
  }
  default:
    Value right = drawRanged(site, type, rng.below(height));
    return apply(site,
                 rng.pick({"addi", "addi", "subi", "muli", "andi", "ori", "xori", "minsi", "maxsi",
                           "minui", "maxui"}),
                 left, right);
  }
}

/// Through a branch, or round a loop.
Value passThrough(Site &site, Value value) {
  Type type = value.getType();
  Block *first = site.depth() < site.policy.maxDepth && site.rng.chance(0.5)
                     ? openPlainLoop(site, value)
                     : site.open<scf::IfOp>(type, drawComparison(site, type, 0), true).thenBlock();
  Operation *op = first->getParentOp();
  for (Region &region : op->getRegions())
    site.within(&region.front(), [&] {
      Value own = region.getNumArguments() > 0 ? region.getArgument(1) : value;
      if (Value other = site.rng.chance(0.7) ? drawRangedLeaf(site, type) : nullptr)
        own = apply(site, site.rng.pick({"addi", "subi", "xori", "minsi", "maxui"}), own, other);
      site.block()->back().setOperands(own);
    });
  site.scope.learn(op);
  return op->getResult(0);
}

bool writeRanged(Site &site) {
  Type type = site.rng.chance(0.2)
                  ? Type(site.builder.getIndexType())
                  : site.builder.getIntegerType(site.rng.pick({8, 8, 16, 32, 32, 64}));
  Value value = drawRanged(site, type, site.rng.between(1, 2));
  if (site.rng.chance(0.3))
    value = passThrough(site, value);
  if (site.rng.chance(0.6))
    value = site.make<arith::SelectOp>(compare(site, value, drawNumber(site, type)), value,
                                       site.constant(type, 77));
  return keep(site, value);
}

/// A value that only one arm of a branch uses, or nothing.
bool writeSinkable(Site &site) {
  Value first = drawValue(site, site.element, 1);
  Value value = combine(site, first, drawValue(site, site.element, 1));
  if (site.rng.chance(0.8))
    site.within(openPlainIf(site), [&] {
      writeStatements(site);
      keep(site, value);
      finishBlock(site);
    });
  return true;
}

} // namespace

const Rules kRangeRules = {
    {writeRanged, Feature::Ranges, 6, 6},
    {writeSinkable, Feature::DeadValues, 3, 3, 4},
};

} // namespace nestfuzz::generators
