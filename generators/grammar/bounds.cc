// The domains of loops and the conditions of `affine.if`.
#include "generators/grammar/grammar.h"

using namespace mlir;

namespace nestfuzz::generators {
namespace {

/// Of any one statement, so that programs stay cheap to run and to prove.
constexpr int64_t kMaxIterations = 130;

int64_t longestTrip(Site &site) {
  return std::max<int64_t>(2, kMaxIterations / site.scope.iterations());
}

int64_t valueOf(AffineExpr constant) { return cast<AffineConstantExpr>(constant).getValue(); }

AffineExpr drawRawFormula(Site &site) {
  AffineExpr formula = site.scope.formulaOf(drawRawSymbol(site));
  if (site.tries(Feature::ScaledSubscripts, 0.15))
    formula = formula * site.rng.pick({2, -1});
  if (site.divisionsLeft > 0 && site.tries(Feature::DivMod, 0.2)) {
    --site.divisionsLeft;
    int64_t divisor = site.rng.between(2, 3);
    formula = site.rng.chance(0.5) ? formula.floorDiv(divisor) : formula.ceilDiv(divisor);
  }
  return formula + site.rng.pick({0, 0, 0, 1, -1});
}

/// Each form keeps the loop within the constant bounds that it had, unless it is raw.
void makeSymbolic(Site &site, Bounds &bounds, bool mayBeRaw) {
  Rng &rng = site.rng;
  int64_t low = valueOf(bounds.lower[0]), high = valueOf(bounds.upper[0]);
  auto symbolIn = [&](Range range) { return site.scope.formulaOf(drawBoundedSymbol(site, range)); };
  bool mayBeEmpty = site.has(Feature::EmptyLoops) || rng.chance(0.35);
  if (mayBeRaw && site.tries(Feature::RawSymbols, 0.6)) {
    (rng.chance(0.85) ? bounds.upper : bounds.lower)[0] =
        site.scope.formulaOf(drawRawSymbol(site)) + rng.pick({0, 0, 0, -1});
    bounds.isRaw = true;
  } else if (mayBeEmpty && rng.chance(0.6)) {
    unsigned sides = rng.pick({1, 1, 1, 1, 2, 3});
    if (sides & 1)
      bounds.upper.insert(bounds.upper.begin() + rng.below(2), drawRawFormula(site));
    if (sides & 2)
      bounds.lower.insert(bounds.lower.begin() + rng.below(2), drawRawFormula(site));
  } else if (rng.chance(0.7)) {
    bounds.upper[0] = symbolIn({low + !mayBeEmpty, high});
  } else if (rng.chance(0.5)) {
    bounds.lower[0] = symbolIn({low, high - !mayBeEmpty});
  } else {
    int64_t trips = rng.between(1, high - low);
    bounds.lower[0] = symbolIn({low, high - trips});
    bounds.upper[0] = bounds.lower[0] + trips;
  }
}

void makeTriangular(Site &site, Bounds &bounds, Value outer) {
  Rng &rng = site.rng;
  AffineExpr edge =
      rng.chance(0.6) ? site.scope.formulaOf(outer) : drawFormula(site, outer, site.depth());
  Range range = site.scope.rangeOf(edge);
  int64_t low = valueOf(bounds.lower[0]), high = valueOf(bounds.upper[0]);
  switch (rng.below(4)) {
  case 0:
    bounds.lower = {edge + rng.below(2)};
    if (range.low < low)
      bounds.lower.push_back(site.formula(low));
    break;
  case 1:
    bounds.upper = {edge + rng.below(2)};
    if (range.high > high)
      bounds.upper.push_back(site.formula(high));
    break;
  default:
    // A window that slides with the outer loop, as in a tile: its width is often that loop's step.
    int64_t stride = site.scope.rangeOf(outer).count() - 1;
    for (const Loop &loop : site.scope.loops)
      if (loop.variable == outer && loop.trips > 1)
        stride /= loop.trips - 1;
    bounds.lower = {edge};
    bounds.upper = {edge + (stride > 1 && stride < 5 ? stride : rng.between(1, 3))};
    if (rng.chance(0.5))
      bounds.upper.push_back(site.formula(std::max(range.high + 1, high)));
  }
}

void addExtraBound(Site &site, Bounds &bounds) {
  bool isUpper = site.rng.chance(0.6);
  Exprs &side = isUpper ? bounds.upper : bounds.lower;
  Value lead = site.rng.chance(0.7) ? drawVariable(site, site.depth()) : nullptr;
  AffineExpr extra = lead ? drawFormula(site, lead, site.depth()) : site.formula(0);
  // It must bite for some values and not for others, and mostly leave the loop an iteration.
  Range loop = site.scope.rangeOfLoop(bounds.lower, bounds.upper, 1);
  Range range = site.scope.rangeOf(extra);
  int64_t slack = site.rng.between(site.has(Feature::EmptyLoops) ? -1 : 0, loop.count());
  side.push_back(extra +
                 (isUpper ? loop.low + 1 + slack - range.low : loop.high - slack - range.high));
}

/// A face of a polyhedron, in no special direction.
AffineExpr drawFace(Site &site) {
  Rng &rng = site.rng;
  auto drawSum = [&] {
    AffineExpr sum = site.formula(rng.between(-3, 3));
    for (int64_t terms = rng.between(1, 3); terms > 0; --terms) {
      Value variable = rng.chance(0.6) ? drawVariable(site, site.depth()) : nullptr;
      AffineExpr term = site.scope.formulaOf(variable ? variable : drawRawSymbol(site));
      sum = sum + term * rng.pick({1, 1, 1, -1, -1, 2, 3});
    }
    return sum;
  };
  AffineExpr face = drawSum();
  if (site.divisionsLeft <= 0 || !site.tries(Feature::DivMod, 0.6))
    return face;
  face = divide(site, face, site.formula(rng.between(2, 4)));
  return rng.chance(0.5) ? face + drawSum() : face;
}

/// The faces are moved outwards, so that small arguments mostly leave the loop an iteration.
void skew(Site &site, Bounds &bounds) {
  Range loop = site.scope.rangeOfLoop(bounds.lower, bounds.upper, 1);
  unsigned sides = site.rng.pick({1, 2, 3, 3});
  if (sides & 1)
    bounds.lower.push_back(drawFace(site) + (loop.low - 2));
  if (sides & 2)
    bounds.upper.push_back(drawFace(site) + (loop.high + 2));
}

AffineExpr drawConstraint(Site &site) {
  Rng &rng = site.rng;
  Value lead = drawVariable(site, site.depth());
  if (rng.chance(0.03))
    return site.formula(rng.between(-1, 1));
  if (!lead || site.tries(Feature::SymbolicBounds, 0.2)) {
    AffineExpr raw = drawRawFormula(site);
    raw = raw * rng.pick({1, -1});
    if (lead && rng.chance(0.5))
      raw = raw + site.scope.formulaOf(lead);
    else if (rng.chance(0.2))
      raw = raw + drawRawFormula(site);
    return raw + rng.between(-3, 3);
  }
  AffineExpr formula = drawFormula(site, lead, site.depth());
  formula = formula * rng.pick({1, -1});
  Range range = site.scope.rangeOf(formula);
  int64_t margin = rng.chance(0.15);
  return formula - rng.between(range.low - margin, range.high + margin);
}

} // namespace

Bounds drawConstantBounds(Site &site) {
  Rng &rng = site.rng;
  bool alike = site.has(Feature::ProducerConsumer);
  int64_t low = rng.chance(alike ? 0.85 : 0.72) ? 0 : rng.pick({1, 1, 1, 2, 2, 3, -1, -2});
  int64_t high = site.extent();
  if (low >= high || rng.chance(alike ? 0.2 : 0.35))
    high = low + rng.between(1, site.extent());
  else if (rng.chance(0.08))
    high = 2 * site.extent() + rng.between(-1, 1);
  Bounds bounds;
  if (site.tries(Feature::Steps, 0.45))
    bounds.step = rng.pick({2, 2, 2, 3, 3, 4});
  high = std::min(high, low + longestTrip(site) * bounds.step);
  if (site.tries(Feature::EmptyLoops, 0.12))
    high = low - rng.pick({0, 0, 1, 3});
  bounds.lower = {site.formula(low)};
  bounds.upper = {site.formula(high)};
  return bounds;
}

Bounds drawBounds(Site &site, bool mayBeRaw) {
  Bounds bounds = drawConstantBounds(site);
  if (valueOf(bounds.upper[0]) <= valueOf(bounds.lower[0]))
    return bounds;
  Value outer =
      site.tries(Feature::TriangularBounds, 0.5) ? drawVariable(site, site.depth()) : nullptr;
  if (outer)
    makeTriangular(site, bounds, outer);
  else if (site.tries(Feature::SymbolicBounds, 0.5))
    makeSymbolic(site, bounds, mayBeRaw);
  if (!bounds.isRaw && site.tries(Feature::MinMaxBounds, 0.4))
    addExtraBound(site, bounds);
  if (!bounds.isRaw && site.tries(Feature::SkewedBounds, 0.7))
    skew(site, bounds);
  return bounds;
}

Condition drawCondition(Site &site) {
  Rng &rng = site.rng;
  if (site.tries(Feature::SymbolicSubscripts, 0.25)) {
    // A guard that makes an argument fit for use as a subscript.
    AffineExpr symbol = site.scope.formulaOf(drawRawSymbol(site));
    return {{symbol, rng.between(1, site.extent() - 1) - symbol}, {false, false}};
  }
  Condition condition;
  for (int count = rng.pick({1, 1, 1, 1, 2, 2, 3}); count > 0; --count) {
    condition.constraints.push_back(drawConstraint(site));
    condition.isEquality.push_back(rng.chance(condition.isEquality.empty() ? 0.3 : 0.1));
  }
  return condition;
}

} // namespace nestfuzz::generators
