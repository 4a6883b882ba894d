// Affine expressions: symbols, subscripts, and the ops that compute indices.
#include "generators/grammar/grammar.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;

namespace nestfuzz::generators {
namespace {

bool isConstant(Value value) { return value.getDefiningOp<arith::ConstantOp>(); }

bool isArgument(const Index &index) {
  auto cast = index.value.getDefiningOp<arith::IndexCastOp>();
  return index.role == Role::Symbol && isa<BlockArgument>(cast ? cast.getIn() : index.value);
}

/// An index that an op has just defined is worth using.
double freshness(const Index &index) {
  return index.value.getDefiningOp() && index.value.use_empty() ? 8 : 1;
}

template <typename Op>
Value makeExtremum(Site &site, ArrayRef<AffineExpr> formulas) {
  BoundMap bound = site.bind(formulas, true);
  return site.make<Op>(bound.map, bound.operands);
}

Value clamp(Site &site, Value raw, Range range) {
  if (site.tries(Feature::DivMod, 0.25))
    return site.materialize(site.scope.formulaOf(raw) % range.count() + range.low);
  if (site.rng.chance(0.6)) {
    Value raised = site.make<arith::MaxSIOp>(raw, site.index(range.low));
    return site.make<arith::MinSIOp>(raised, site.index(range.high));
  }
  Value raised =
      makeExtremum<affine::AffineMaxOp>(site, {site.scope.formulaOf(raw), site.formula(range.low)});
  return makeExtremum<affine::AffineMinOp>(
      site, {site.scope.formulaOf(raised), site.formula(range.high)});
}

AffineExpr drawTerm(Site &site, Value variable) {
  AffineExpr term = site.scope.formulaOf(variable);
  return site.tries(Feature::ScaledSubscripts, 0.3) ? term * site.rng.pick({-1, -1, -2, 2, 2, 3, 4})
                                                    : term;
}

/// The variable that usually indexes a dimension: the last runs along the innermost loop.
Value drawLead(Site &site, unsigned fromLast, unsigned depth) {
  Value any = drawVariable(site, depth);
  if (!any || fromLast >= depth || site.rng.chance(0.25) || any.getDefiningOp())
    return any;
  Value usual = site.scope.loops[depth - 1 - fromLast].variable;
  return site.scope.findIndex(usual)->role == Role::Plain ? any : usual;
}

AffineExpr drawSubscript(Site &site, Value lead, unsigned depth, int64_t room) {
  if (room > 1 && site.has(Feature::SymbolicSubscripts) && site.tries(Feature::RawSymbols, 0.1))
    return site.scope.formulaOf(drawRawSymbol(site)) + site.rng.pick({0, 0, -1, 1});
  if (!lead && room > 1 && site.tries(Feature::SymbolicSubscripts, 0.4))
    lead = drawBoundedSymbol(site, {0, std::min(room, site.extent()) - 1});
  if (lead && room > 1) {
    for (int attempt = 0; attempt < 2; ++attempt) {
      AffineExpr formula = drawFormula(site, lead, depth);
      if (AffineExpr fitted = shiftInto(site, formula, room))
        return fitted;
      if (site.divisionsLeft > 0 && site.tries(Feature::DivMod, 0.3)) {
        --site.divisionsLeft;
        return formula % room;
      }
    }
    if (AffineExpr fitted = shiftInto(site, site.scope.formulaOf(lead), room))
      return fitted;
  }
  return site.formula(site.rng.chance(0.4) ? 0 : site.rng.below(room));
}

/// One more node over `parts`, which multiplies and divides by the same few `factors`.
AffineExpr growWild(Site &site, ArrayRef<AffineExpr> parts, ArrayRef<AffineExpr> factors) {
  Rng &rng = site.rng;
  AffineExpr last = parts.back(), factor = rng.pick(factors);
  bool divides = site.has(Feature::DivMod) || site.has(Feature::SemiAffine);
  switch (rng.below(divides ? 8 : 4)) {
  case 0:
    return last + rng.pick(parts);
  case 1:
    return rng.chance(0.5) ? rng.pick(parts) - last : last - rng.pick(parts);
  case 2:
    return last + rng.between(-4, 4);
  case 3:
    return last * factor;
  case 4:
    return last.floorDiv(factor) * factor * rng.pick({1, -1});
  default:
    return divide(site, last, factor);
  }
}

Value writeDim(Site &site) {
  std::optional<Buffer> buffer = pickBuffer(site, [&](const Buffer &b) {
    return !b.sizes.empty() && (!b.type().hasStaticShape() || site.rng.chance(0.2));
  });
  if (!buffer)
    return nullptr;
  return site.make<memref::DimOp>(buffer->value, site.index(site.rng.below(buffer->sizes.size())));
}

bool writeIndex(Site &site) {
  Rng &rng = site.rng;
  if (site.tries(Feature::DynamicShapes, 0.3) && writeDim(site))
    return rng.chance(0.5) ? writeNest(site) || writeStore(site) : writeStore(site);
  if (!site.hasUnsafeData() && site.tries(Feature::MemrefAccesses, 0.25)) {
    Value data = drawValue(site, site.builder.getI32Type(), 0);
    Value wide = convert(site, data, site.builder.getIndexType());
    site.make<arith::RemUIOp>(wide, site.index(rng.between(2, site.extent())));
    return writeStore(site);
  }
  Value lead = drawVariable(site, site.depth());
  if (!lead)
    lead = drawBoundedSymbol(site, {0, site.extent() - 1});
  AffineExpr formula = drawFormula(site, lead, site.depth());
  formula = formula + rng.between(-1, 2);
  if (rng.chance(0.7)) {
    BoundMap bound = site.bind(formula, true);
    site.make<affine::AffineApplyOp>(bound.map, bound.operands);
  } else if (Exprs both = {formula, site.formula(rng.below(site.extent()))}; rng.chance(0.5)) {
    makeExtremum<affine::AffineMinOp>(site, both);
  } else {
    makeExtremum<affine::AffineMaxOp>(site, both);
  }
  return writeStore(site);
}

} // namespace

AffineExpr divide(Site &site, AffineExpr dividend, AffineExpr divisor) {
  --site.divisionsLeft;
  return getAffineBinaryOpExpr(
      site.rng.pick({AffineExprKind::Mod, AffineExprKind::Mod, AffineExprKind::FloorDiv,
                     AffineExprKind::FloorDiv, AffineExprKind::CeilDiv}),
      dividend, divisor);
}

Value drawRawSymbol(Site &site) {
  if (site.tries(Feature::DynamicShapes, 0.3)) {
    const Buffer *buffer = pickWeighted(site.rng, site.scope.buffers, [](const Buffer &b) {
      return !b.value.getDefiningOp() && !b.sizes.empty() && !b.sizes[0].isBounded();
    });
    if (Value memref = buffer ? Value(buffer->value) : Value())
      return site.atTop([&]() -> Value { return site.make<memref::DimOp>(memref, site.index(0)); });
  }
  size_t count = llvm::count_if(site.scope.indices, isArgument);
  if (count >= 3 || (count > 0 && site.rng.chance(0.7)))
    return pickWeighted(site.rng, site.scope.indices, isArgument)->value;
  Type index = site.builder.getIndexType();
  if (!site.tries(Feature::MixedWidths, 0.4))
    return site.addArgument(index);
  Value narrow = site.addArgument(site.builder.getI32Type());
  return site.atTop([&]() -> Value { return site.make<arith::IndexCastOp>(index, narrow); });
}

Value drawBoundedSymbol(Site &site, Range range) {
  if (range.count() == 1 || site.rng.chance(0.08))
    return site.index(site.rng.between(range.low, range.high));
  const Index *known = pickWeighted(site.rng, site.scope.indices, [&](const Index &index) {
    return (index.role == Role::Symbol && !isConstant(index.value) &&
            range.contains(site.scope.rangeOf(index.value))) *
           freshness(index);
  });
  if (known && site.rng.chance(0.85))
    return known->value;
  Value raw = drawRawSymbol(site);
  return site.atTop([&] { return clamp(site, raw, range); });
}

Value drawVariable(Site &site, unsigned depth) {
  const Index *index = pickWeighted(site.rng, site.scope.indices, [&](const Index &index) {
    if (index.role == Role::Plain || index.depth > depth || isConstant(index.value) ||
        !site.scope.rangeOf(index.value).isBounded())
      return 0.0;
    if (index.role == Role::Dimension || freshness(index) > 1)
      return freshness(index);
    return site.has(Feature::SymbolicSubscripts) ? 0.5 : 0.0;
  });
  return index ? index->value : nullptr;
}

AffineExpr drawFormula(Site &site, Value lead, unsigned depth) {
  Rng &rng = site.rng;
  AffineExpr formula = drawTerm(site, lead);
  if (site.tries(Feature::ScaledSubscripts, 0.25))
    if (Value other = drawVariable(site, depth); other && other != lead)
      formula = formula + drawTerm(site, other);
  if (site.tries(Feature::SymbolicSubscripts, 0.25))
    formula = formula + drawTerm(site, drawBoundedSymbol(site, {0, rng.pick({1, 2, 2})}));
  if (site.divisionsLeft > 0 && site.tries(Feature::SemiAffine, 0.25)) {
    AffineExpr symbol = site.scope.formulaOf(drawBoundedSymbol(site, {1, 3}));
    return rng.chance(0.3) ? formula * symbol : divide(site, formula, symbol);
  }
  for (int rarity = 1; site.divisionsLeft > 0 && site.tries(Feature::DivMod, 0.3 / rarity);
       rarity *= 2) {
    AffineExpr dividend = formula + rng.pick({0, 0, 1, -1, 2, -3});
    formula = divide(site, dividend, site.formula(rng.between(2, 4)));
    if (Value other = rng.chance(0.25) ? drawVariable(site, depth) : nullptr) {
      AffineExpr scaled = formula * rng.pick({1, 1, 2, -1});
      formula = scaled + drawTerm(site, other);
    }
  }
  return formula;
}

AffineExpr shiftInto(Site &site, AffineExpr formula, int64_t room) {
  Range range = site.scope.rangeOf(formula);
  if (!range.isBounded() || range.count() > room)
    return nullptr;
  Range shifts{-range.low, room - 1 - range.high};
  if (shifts.contains({0, 0}) && site.rng.chance(0.65))
    return formula;
  int64_t near = std::min(shifts.high, shifts.low + site.rng.between(0, 2));
  return formula + (site.rng.chance(0.2) ? shifts.high : near);
}

Exprs drawSubscripts(Site &site, ArrayRef<int64_t> room, bool invariant) {
  unsigned depth = site.depth();
  if (depth > 0 && (invariant || site.tries(Feature::InvariantAccesses, 0.3)))
    depth = site.rng.chance(0.7) ? depth - 1 : site.rng.below(depth);
  Exprs subscripts;
  for (auto [k, extent] : llvm::enumerate(room)) {
    Value lead = site.rng.chance(0.06) ? nullptr : drawLead(site, room.size() - 1 - k, depth);
    subscripts.push_back(drawSubscript(site, lead, depth, extent));
  }
  return subscripts;
}

Value drawPlainSubscript(Site &site, AffineExpr otherwise, int64_t room) {
  const Index *plain = pickWeighted(site.rng, site.scope.indices, [&](const Index &index) {
    return (index.role == Role::Plain && index.range.isBounded() && index.range.count() <= room) *
           freshness(index);
  });
  if (!plain || site.rng.chance(0.25))
    return site.materialize(otherwise);
  Index index = *plain;
  if (Range{0, room - 1}.contains(index.range) && site.rng.chance(0.8))
    return index.value;
  int64_t shift = site.rng.between(-index.range.low, room - 1 - index.range.high);
  return site.make<arith::AddIOp>(index.value, site.index(shift));
}

Value drawWildIndex(Site &site) {
  Rng &rng = site.rng;
  Exprs factors = {site.formula(rng.between(2, 5))};
  if (rng.chance(0.4))
    factors.push_back(factors[0] * rng.between(2, 3));
  if (site.tries(Feature::SemiAffine, 0.7))
    factors.assign(1 + rng.chance(0.3),
                   site.scope.formulaOf(site.tries(Feature::RawSymbols, 0.5)
                                            ? drawRawSymbol(site)
                                            : drawBoundedSymbol(site, {1, 5})));
  Exprs parts;
  for (int64_t count = rng.between(1, 2); count > 0; --count) {
    Value variable = rng.chance(0.5) ? drawVariable(site, site.depth()) : nullptr;
    parts.push_back(site.scope.formulaOf(variable ? variable : drawRawSymbol(site)));
  }
  for (int64_t steps = rng.between(2, 6); steps > 0; --steps) {
    parts.push_back(growWild(site, parts, factors));
    if (steps > 1 && rng.chance(0.25))
      parts.back() = site.scope.formulaOf(site.materialize(parts.back()));
  }
  if (rng.chance(0.7))
    return site.materialize(parts.back());
  Exprs choices = {parts.back(), rng.pick(parts)};
  if (rng.chance(0.4))
    choices.push_back(site.formula(rng.between(-2, 8)));
  return rng.chance(0.5) ? makeExtremum<affine::AffineMinOp>(site, choices)
                         : makeExtremum<affine::AffineMaxOp>(site, choices);
}

const Rules kFormulaRules = {
    {writeIndex, Feature::AffineApply, 0.4, 1.6},
    {writeIndex, Feature::DynamicShapes, 0.2, 0.5},
};

} // namespace nestfuzz::generators
