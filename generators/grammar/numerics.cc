// Conversions, flags, and the ops that only numerical code has.
#include "generators/grammar/grammar.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

namespace nestfuzz::generators {
namespace {

struct NamedOp {
  const char *name;
  unsigned operands = 1;
};

constexpr NamedOp kMathOps[] = {
    {"math.absf"},  {"math.ceil"},    {"math.floor"},       {"math.round"},    {"math.roundeven"},
    {"math.trunc"}, {"math.sqrt"},    {"math.rsqrt"},       {"math.exp"},      {"math.exp"},
    {"math.exp2"},  {"math.log"},     {"math.log2"},        {"math.sin"},      {"math.cos"},
    {"math.tanh"},  {"math.powf", 2}, {"math.copysign", 2}, {"arith.remf", 2}, {"math.fma", 3},
    {"math.fma", 3}};
constexpr NamedOp kBitOps[] = {{"math.absi"}, {"math.ctlz"}, {"math.cttz"}, {"math.ctpop"}};

Value drawNamed(Site &site, NamedOp op, Type type, unsigned height) {
  SmallVector<Value, 3> operands;
  while (operands.size() < op.operands)
    operands.push_back(drawValue(site, type, operands.empty() ? height : 0));
  return withFlags(site,
                   site.make(OperationState(site.location, op.name, operands, type))->getResult(0));
}

/// The carry of a sum, or the high half of a product.
Value drawExtended(Site &site, Type type, unsigned height) {
  Value a = drawValue(site, type, height), b = drawValue(site, type, 0);
  if (site.rng.chance(0.3))
    return convert(site, site.make<arith::AddUIExtendedOp>(a, b).getOverflow(), type);
  return site.rng.chance(0.5) ? site.make<arith::MulSIExtendedOp>(a, b).getHigh()
                              : site.make<arith::MulUIExtendedOp>(a, b).getHigh();
}

Value drawVectorReduction(Site &site, Type type) {
  using enum vector::CombiningKind;
  Rng &rng = site.rng;
  Value lanes = drawValue(site, VectorType::get({rng.between(2, 4)}, type), 0);
  Value initial = rng.chance(0.4) ? drawValue(site, type, 0) : nullptr;
  vector::CombiningKind kind = isFloat(type)
                                   ? rng.pick({ADD, ADD, MUL, MINNUMF, MAXNUMF, MINIMUMF, MAXIMUMF})
                                   : rng.pick({ADD, MUL, MINUI, MINSI, MAXUI, MAXSI, AND, OR, XOR});
  auto reduction = site.make<vector::ReductionOp>(kind, lanes, initial);
  return isFloat(type) ? withFlags(site, reduction) : reduction.getResult();
}

Value resizeFloat(Site &site, Value value, Type type) {
  unsigned from = value.getType().getIntOrFloatBitWidth(), to = type.getIntOrFloatBitWidth();
  if (from == to)
    return convert(site, convert(site, value, site.builder.getF32Type()), type);
  return from < to ? site.make<arith::ExtFOp>(type, value).getResult()
                   : site.make<arith::TruncFOp>(type, value).getResult();
}

Value toInteger(Site &site, Value value, Type type) {
  if (site.has(Feature::FloatCasts))
    return site.rng.chance(0.7) ? site.make<arith::FPToSIOp>(type, value).getResult()
                                : site.make<arith::FPToUIOp>(type, value).getResult();
  Value isLarge =
      site.make<arith::CmpFOp>(arith::CmpFPredicate::OGT, value, site.constant(value.getType(), 7));
  return site.make<arith::ExtUIOp>(type, isLarge);
}

Value toFloat(Site &site, Value value, Type type) {
  if (!site.tries(Feature::FloatCasts, 0.5))
    return site.make<arith::SIToFPOp>(type, value);
  if (value.getType().getIntOrFloatBitWidth() == type.getIntOrFloatBitWidth() &&
      site.rng.chance(0.5))
    return site.make<arith::BitcastOp>(type, value);
  return site.make<arith::UIToFPOp>(type, value);
}

} // namespace

Value withFlags(Site &site, Value value) {
  Rng &rng = site.rng;
  Operation *op = value.getDefiningOp();
  MLIRContext *context = op->getContext();
  if (site.tries(Feature::FastMath, 0.6)) {
    using enum arith::FastMathFlags;
    setIfKnown(op, "fastmath",
               arith::FastMathFlagsAttr::get(context,
                                             rng.pick({fast, fast, reassoc, nnan, nnan | ninf, nsz,
                                                       arcp, contract, afn, reassoc | nsz})));
  }
  if (site.tries(Feature::IntegerFlags, 0.5)) {
    using enum arith::IntegerOverflowFlags;
    setIfKnown(op, "overflowFlags",
               arith::IntegerOverflowFlagsAttr::get(context, rng.pick({nsw, nsw, nuw, nsw | nuw})));
    setIfKnown(op, "isExact", UnitAttr::get(context));
  }
  return value;
}

Value drawNumeric(Site &site, Type type, unsigned height) {
  if (isFloat(type) && site.tries(Feature::MathOps, 0.6))
    return drawNamed(site, site.rng.pick(kMathOps), type, height);
  if (type.isSignlessInteger() && site.tries(Feature::BitOps, 0.5))
    return site.rng.chance(0.6) ? drawNamed(site, site.rng.pick(kBitOps), type, height)
                                : drawExtended(site, type, height);
  return site.tries(Feature::VectorReductions, 0.4) ? drawVectorReduction(site, type) : nullptr;
}

Value convert(Site &site, Value value, Type type) {
  Type from = value.getType();
  if (from == type)
    return value;
  if (from.isIndex() || type.isIndex()) {
    if (isFloat(from) || isFloat(type))
      return convert(site, convert(site, value, site.builder.getI32Type()), type);
    return site.make<arith::IndexCastOp>(type, value);
  }
  if (isFloat(from))
    return isFloat(type) ? resizeFloat(site, value, type) : toInteger(site, value, type);
  if (isFloat(type))
    return toFloat(site, value, type);
  if (from.getIntOrFloatBitWidth() > type.getIntOrFloatBitWidth())
    return withFlags(site, site.make<arith::TruncIOp>(type, value));
  return site.rng.chance(0.5) ? site.make<arith::ExtSIOp>(type, value).getResult()
                              : site.make<arith::ExtUIOp>(type, value).getResult();
}

} // namespace nestfuzz::generators
