// Arithmetic on scalars and vectors.
#include "generators/grammar/grammar.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

namespace nestfuzz::generators {
namespace {

using Binary = Value (*)(Site &, Value, Value);

template <typename Op>
Value binary(Site &site, Value a, Value b) {
  return withFlags(site, site.make<Op>(a, b));
}

// Ops that lose little of their operands come up most, so that a wrong operand shows in the result.
constexpr Binary kIntegerOps[] = {
    binary<arith::AddIOp>, binary<arith::AddIOp>, binary<arith::AddIOp>, binary<arith::AddIOp>,
    binary<arith::AddIOp>, binary<arith::SubIOp>, binary<arith::SubIOp>, binary<arith::SubIOp>,
    binary<arith::XOrIOp>, binary<arith::XOrIOp>, binary<arith::MulIOp>, binary<arith::AndIOp>,
    binary<arith::OrIOp>};
constexpr Binary kIntegerExtrema[] = {binary<arith::MinSIOp>, binary<arith::MaxSIOp>,
                                      binary<arith::MinUIOp>, binary<arith::MaxUIOp>};
constexpr Binary kShifts[] = {binary<arith::ShLIOp>, binary<arith::ShRSIOp>,
                              binary<arith::ShRUIOp>};
constexpr Binary kDivisions[] = {binary<arith::DivSIOp>,      binary<arith::DivUIOp>,
                                 binary<arith::RemSIOp>,      binary<arith::RemUIOp>,
                                 binary<arith::FloorDivSIOp>, binary<arith::CeilDivSIOp>,
                                 binary<arith::CeilDivUIOp>};
constexpr Binary kFloatOps[] = {binary<arith::AddFOp>, binary<arith::AddFOp>, binary<arith::AddFOp>,
                                binary<arith::SubFOp>, binary<arith::MulFOp>};
constexpr Binary kFloatExtrema[] = {binary<arith::MinimumFOp>, binary<arith::MaximumFOp>};
constexpr Binary kNumberExtrema[] = {binary<arith::MinNumFOp>, binary<arith::MaxNumFOp>};

Value drawConstant(Site &site, Type type) {
  if (isFloat(type) && site.tries(Feature::FloatConstants, 0.8))
    return site.constant(site.builder.getFloatAttr(
        type, site.rng.pick<double>(
                  {0.1, 0.5, -1.5, 1.0 / 3, 1e-40, 1e30, -0.0, -0.0, INFINITY, -INFINITY, NAN})));
  return site.constant(type, site.rng.pick({0, 1, 1, 2, 3, 5, 7, 7, -1, -3, 100}));
}

Value drawArgument(Site &site, Type type) {
  const Value *known = pickWeighted(site.rng, site.scope.values, [&](Value value) {
    return value.getType() == type && isa<BlockArgument>(value) &&
           value.getParentBlock()->getParentOp() == site.function;
  });
  return known && site.rng.chance(0.85) ? *known : site.addArgument(type);
}

Value drawEarlier(Site &site, Type type) {
  double recency = 0;
  const Value *known = pickWeighted(site.rng, site.scope.values, [&](Value value) {
    return value.getType() == type && !value.getDefiningOp<arith::ConstantOp>() ? ++recency : 0;
  });
  return known ? *known : nullptr;
}

Value drawIndex(Site &site) {
  if (site.tries(Feature::AffineApply, 0.5))
    return drawWildIndex(site);
  if (site.depth() > 0)
    return site.rng.pick(site.scope.loops).variable;
  return site.has(Feature::SymbolicBounds) ? drawRawSymbol(site) : nullptr;
}

Value drawVectorLeaf(Site &site, VectorType type) {
  if (site.rng.chance(0.6))
    if (std::optional<Access> access = drawAccess(site, Use::Read, type))
      return load(site, *access, type);
  if (Value earlier = site.rng.chance(0.3) ? drawEarlier(site, type) : nullptr)
    return earlier;
  if (site.rng.chance(0.2))
    return site.constant(cast<TypedAttr>(site.builder.getOneAttr(type)));
  return site.make<vector::BroadcastOp>(type, drawValue(site, type.getElementType(), 0));
}

Value drawLeaf(Site &site, Type type) {
  if (auto vector = dyn_cast<VectorType>(type))
    return drawVectorLeaf(site, vector);
  if (isFloat(type) && site.tries(Feature::FloatConstants, 0.25))
    return drawConstant(site, type);
  if (!site.loose.empty() && site.rng.chance(0.7))
    return convert(site, site.loose.pop_back_val(), type);
  if (Value index =
          site.rng.chance(site.has(Feature::AffineApply) ? 0.16 : 0.08) ? drawIndex(site) : nullptr)
    return convert(site, index, type);
  if (site.tries(Feature::MixedWidths, 0.04)) {
    // Folders must see that the way there and back loses bits.
    Value wide =
        site.rng.chance(0.5) ? drawRawSymbol(site) : drawArgument(site, site.builder.getI64Type());
    Value narrow = convert(site, wide, site.builder.getIntegerType(site.rng.pick({8, 16})));
    return convert(site, convert(site, narrow, wide.getType()), type);
  }
  if (Value earlier = site.rng.chance(0.14) ? drawEarlier(site, type) : nullptr)
    return earlier;
  if (site.rng.chance(0.8))
    if (std::optional<Access> access = drawAccess(site, Use::Read, type))
      return load(site, *access, type);
  return site.rng.chance(0.5) ? drawConstant(site, type) : drawArgument(site, type);
}

Value drawDivision(Site &site, Type type, unsigned height) {
  Rng &rng = site.rng;
  // Data that may be uninitialised could be the one dividend that overflows.
  bool fromData = !site.hasUnsafeData() && rng.chance(0.6);
  Value dividend = fromData ? drawValue(site, type, height) : drawArgument(site, type);
  if (isFloat(type))
    return binary<arith::DivFOp>(site, dividend, drawLeaf(site, type));
  Value divisor;
  if (rng.chance(0.45)) {
    divisor = drawArgument(site, type);
  } else if (fromData && rng.chance(0.3)) {
    Value data = drawLeaf(site, type);
    divisor = site.make<arith::OrIOp>(data, site.constant(type, 1));
  } else {
    divisor = site.constant(type, rng.pick({1, 2, 3, 4, 7, -1, -2}));
  }
  return rng.pick(kDivisions)(site, dividend, divisor);
}

Value drawSelect(Site &site, Type type, unsigned height) {
  Value a = drawValue(site, type, height);
  Value b = drawLeaf(site, type);
  Value predicate = site.rng.chance(0.5) ? compare(site, a, b) : drawPredicate(site);
  return site.make<arith::SelectOp>(predicate, a, b);
}

Value drawFromVector(Site &site, Type type) {
  int64_t width = site.rng.between(2, 4);
  Value lanes = drawValue(site, VectorType::get({width}, type), 0);
  if (isFloat(type) || site.rng.chance(0.5))
    return site.make<vector::ExtractOp>(lanes, int64_t(site.rng.below(width)));
  return site.make<vector::ReductionOp>(vector::CombiningKind::ADD, lanes);
}

/// The op of an earlier value once more, if it touches no memory.
Value drawDuplicate(Site &site, Type type) {
  Value earlier = drawEarlier(site, type);
  Operation *op = earlier ? earlier.getDefiningOp() : nullptr;
  if (!op || !isa_and_present<arith::ArithDialect>(op->getDialect()))
    return nullptr;
  --site.opsLeft;
  Operation *copy = site.builder.clone(*op);
  site.scope.learn(copy);
  return copy->getResult(cast<OpResult>(earlier).getResultNumber());
}

Value drawSpecial(Site &site, Type type, unsigned height) {
  if (Value numeric = drawNumeric(site, type, height))
    return numeric;
  if (site.tries(Feature::Division, 0.3))
    return drawDivision(site, type, height);
  if (site.tries(Feature::Selects, 0.2) || site.tries(Feature::Logic, 0.3))
    return drawSelect(site, type, height);
  if (site.tries(Feature::Vectors, 0.15))
    return drawFromVector(site, type);
  if (site.tries(Feature::RepeatedAccesses, 0.08))
    return drawDuplicate(site, type);
  if (isFloat(type) && site.rng.chance(0.05))
    return site.make<arith::NegFOp>(drawValue(site, type, height));
  if (type.isSignlessInteger() &&
      (site.tries(Feature::MixedWidths, 0.1) || site.tries(Feature::IntegerFlags, 0.15))) {
    Value shifted = drawValue(site, type, height);
    Value amount = site.constant(type, site.rng.below(type.getIntOrFloatBitWidth()));
    return site.rng.pick(kShifts)(site, shifted, amount);
  }
  if (Type other = site.rng.chance(0.4) ? drawElementType(site) : type;
      other != type && (isFloat(type) || !isFloat(other) || site.has(Feature::FloatCasts)))
    return convert(site, drawValue(site, other, height), type);
  return nullptr;
}

} // namespace

bool isFloat(Type type) { return isa<FloatType>(getElementTypeOrSelf(type)); }

Value compare(Site &site, Value a, Value b) {
  if (isFloat(a.getType()))
    return withFlags(site,
                     site.make<arith::CmpFOp>(arith::CmpFPredicate(site.rng.between(1, 14)), a, b));
  return site.make<arith::CmpIOp>(arith::CmpIPredicate(site.rng.below(10)), a, b);
}

Type drawElementType(Site &site) {
  if (site.tries(Feature::HalfFloats, 0.2))
    return site.rng.pick<Type>({site.builder.getF16Type(), site.builder.getBF16Type()});
  if (site.tries(Feature::FloatCasts, 0.4))
    return site.rng.pick<Type>({site.builder.getF32Type(), site.builder.getF64Type(),
                                site.builder.getIntegerType(site.rng.pick({8, 32, 64}))});
  if (site.tries(Feature::MixedWidths, 0.06))
    return site.builder.getIndexType();
  if (site.tries(Feature::MixedWidths, 0.2))
    return site.builder.getIntegerType(site.rng.pick({8, 16, 32, 64}));
  if (site.tries(Feature::Floats, 0.12))
    return site.rng.chance(0.6) ? site.builder.getF32Type() : site.builder.getF64Type();
  return site.element;
}

Value drawValue(Site &site, Type type, unsigned height) {
  if (height == 0 || site.opsLeft < 0 || site.rng.chance(height > 1 ? 0.35 : 0.65))
    return drawLeaf(site, type);
  if (Value special = isa<VectorType>(type) ? nullptr : drawSpecial(site, type, height - 1))
    return special;
  if (isa<VectorType>(type) && site.tries(Feature::Logic, 0.5))
    return drawSelect(site, type, height - 1);
  Value left = drawValue(site, type, height - 1);
  return combine(site, left, drawValue(site, type, height - 1));
}

Value drawPredicate(Site &site) {
  Rng &rng = site.rng;
  Type boolean = site.builder.getI1Type();
  if (site.opsLeft > 0 && site.has(Feature::Logic) && rng.chance(0.4)) {
    Value first = drawPredicate(site);
    return rng.pick({binary<arith::AndIOp>, binary<arith::OrIOp>, binary<arith::XOrIOp>})(
        site, first, drawPredicate(site));
  }
  if (rng.chance(0.06))
    return site.constant(boolean, rng.below(2));
  if (!site.hasUnsafeData() && rng.chance(0.3)) {
    Value left = drawLeaf(site, site.element);
    return compare(site, left, drawLeaf(site, site.element));
  }
  if (site.depth() > 0 && rng.chance(0.45)) {
    Value variable = rng.pick(site.scope.loops).variable;
    Range range = site.scope.rangeOf(variable);
    return compare(site, variable, site.index(rng.between(range.low, range.high)));
  }
  if (!site.tries(Feature::Division, 0.4) || isFloat(site.element))
    return drawArgument(site, boolean);
  Value divisor = drawArgument(site, site.element);
  return site.make<arith::CmpIOp>(arith::CmpIPredicate::ne, divisor,
                                  site.constant(site.element, 0));
}

Value combine(Site &site, Value a, Value b) {
  bool extremum = site.tries(Feature::Selects, 0.2);
  if (!isFloat(a.getType()))
    return (extremum ? site.rng.pick(kIntegerExtrema) : site.rng.pick(kIntegerOps))(site, a, b);
  if (site.tries(Feature::FloatExtrema, 0.5))
    return site.rng.pick(kNumberExtrema)(site, a, b);
  return (extremum ? site.rng.pick(kFloatExtrema) : site.rng.pick(kFloatOps))(site, a, b);
}

Value drawUpdate(Site &site, Value accumulator) {
  Value operand = drawValue(site, accumulator.getType(), 1);
  return site.rng.chance(0.8) ? combine(site, accumulator, operand)
                              : combine(site, operand, accumulator);
}

} // namespace nestfuzz::generators
