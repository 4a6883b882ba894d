// The math ops that are more than one lane operation.
#include "oracles/semantics/builder.h"

#include <cmath>

namespace nestfuzz::semantics {
namespace {

using enum ScalarOp;

/// Emits lane operations on values that have the shape of an op's result.
struct Formula {
  Builder &builder;
  mlir::Operation *op;

  ValueId operand(unsigned position) const { return builder.value(op->getOperand(position)); }
  ValueId result(unsigned position = 0) const { return builder.value(op->getResult(position)); }
  mlir::Type shaped(mlir::Type element) const {
    auto vector = mlir::dyn_cast<mlir::VectorType>(op->getResult(0).getType());
    return vector ? vector.clone(element) : element;
  }
  mlir::Type truths() const { return shaped(mlir::IntegerType::get(builder.context, 1)); }

  ValueId constant(mlir::Type type, uint64_t bits) const {
    return builder.emitConstant(type, llvm::SmallVector<int64_t>(builder.typeOf(type).lanes, bits));
  }
  ValueId apply(ScalarOp scalarOp, llvm::ArrayRef<ValueId> operands, mlir::Type type,
                kernel::Flags flags = 0) const {
    return builder.compute(scalarOp, operands, type, flags);
  }
  ValueId select(ValueId condition, ValueId then, ValueId otherwise) const {
    return builder.select(condition, then, otherwise, op->getResult(0).getType());
  }
};

/// Compares the magnitude of the operand with infinity, and for `isnormal` with the least normal.
template <ScalarOp comparison, bool excludesSubnormals = false>
void lowerClassTest(Builder &builder, mlir::Operation *op) {
  Formula formula{builder, op};
  mlir::Type type = op->getOperand(0).getType();
  uint64_t infinity = kernel::fromDouble(builder.typeOf(type).scalar, HUGE_VAL);
  ValueId magnitude = formula.apply(AbsF, formula.operand(0), type, flagsOf(op));
  ValueId passes =
      formula.apply(comparison, {magnitude, formula.constant(type, infinity)}, formula.truths());
  ValueId least = formula.constant(type, excludesSubnormals ? infinity & -infinity : 0);
  builder.emitScalar(And, {passes, formula.apply(UGe, {magnitude, least}, formula.truths())},
                     formula.result());
}

void lowerSinCos(Builder &builder, mlir::Operation *op) {
  Formula formula{builder, op};
  builder.emitScalar(Sin, formula.operand(0), formula.result(0), flagsOf(op));
  builder.emitScalar(Cos, formula.operand(0), formula.result(1), flagsOf(op));
}

/// As MLIR documents and expands it, although that is no clamp.
void lowerClamp(Builder &builder, mlir::Operation *op) {
  Formula formula{builder, op};
  ValueId lower = formula.apply(MinimumF, {formula.operand(0), formula.operand(1)},
                                op->getResult(0).getType(), flagsOf(op));
  builder.emitScalar(MaximumF, {lower, formula.operand(2)}, formula.result(), flagsOf(op));
}

/// Lowerings multiply in an order of their own.
void lowerFloatPower(Builder &builder, mlir::Operation *op) {
  Formula formula{builder, op};
  mlir::Type wide = formula.shaped(mlir::Float64Type::get(builder.context));
  ValueId base = formula.apply(ResizeF, formula.operand(0), wide);
  ValueId exponent = formula.apply(SignedToFloat, formula.operand(1), wide);
  kernel::Flags flags = flagsOf(op) | kernel::kFastMath;
  builder.emitScalar(ResizeF, formula.apply(Pow, {base, exponent}, wide, flags), formula.result(),
                     flags);
}

/// A negative power is one of the truncated reciprocal, and poison for 0.
void lowerIntegerPower(Builder &builder, mlir::Operation *op) {
  Formula formula{builder, op};
  mlir::Type type = op->getResult(0).getType();
  unsigned width = builder.typeOf(type).scalar.width;
  ValueId zero = formula.constant(type, 0), one = formula.constant(type, 1);
  ValueId base = formula.operand(0), exponent = formula.operand(1);
  ValueId poison = builder.undefined(type, kernel::kPoison);
  ValueId isUnit = formula.apply(Eq, {formula.apply(AbsI, base, type), one}, formula.truths());
  ValueId reciprocal = formula.select(formula.apply(Eq, {base, zero}, formula.truths()), poison,
                                      formula.select(isUnit, base, zero));
  base = formula.select(formula.apply(LtS, {exponent, zero}, formula.truths()), reciprocal, base);
  ValueId power = one;
  for (unsigned bit = 0; bit < width; ++bit) {
    ValueId masked =
        formula.apply(And, {exponent, formula.constant(type, uint64_t{1} << bit)}, type);
    ValueId factor = formula.select(formula.apply(Ne, {masked, zero}, formula.truths()), base, one);
    power = formula.apply(Mul, {power, factor}, type);
    base = formula.apply(Mul, {base, base}, type);
  }
  builder.emitScalar(Bitcast, power, formula.result());
}

} // namespace

void addMathRules(Rules &rules) {
  rules.byName["math.isnan"] = lowerClassTest<Uno>;
  rules.byName["math.isinf"] = lowerClassTest<OEq>;
  rules.byName["math.isfinite"] = lowerClassTest<OLt>;
  rules.byName["math.isnormal"] = lowerClassTest<OLt, true>;
  rules.byName["math.sincos"] = lowerSinCos;
  rules.byName["math.clampf"] = lowerClamp;
  rules.byName["math.fpowi"] = lowerFloatPower;
  rules.byName["math.ipowi"] = lowerIntegerPower;
}

} // namespace nestfuzz::semantics
