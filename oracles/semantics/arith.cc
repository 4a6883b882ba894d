// Ops on lanes: arith, math, index, and the constants and undefined values of ub and llvm.
#include "oracles/semantics/shaped.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Index/IR/IndexOps.h"
#include "mlir/IR/TypeUtilities.h"

namespace nestfuzz::semantics {
namespace {

using enum ScalarOp;
namespace arith = mlir::arith;

const llvm::StringMap<ScalarOp> &laneOps() {
  // clang-format off
  static const llvm::StringMap<ScalarOp> ops = {
      {"arith.addi", Add}, {"arith.subi", Sub}, {"arith.muli", Mul}, {"arith.andi", And},
      {"arith.ori", Or}, {"arith.xori", Xor}, {"arith.shli", Shl}, {"arith.shrsi", ShrS},
      {"arith.shrui", ShrU}, {"arith.minsi", MinS}, {"arith.minui", MinU}, {"arith.maxsi", MaxS},
      {"arith.maxui", MaxU}, {"arith.divsi", DivS}, {"arith.divui", DivU},
      {"arith.ceildivsi", CeilDivS}, {"arith.ceildivui", CeilDivU}, {"arith.floordivsi", FloorDivS},
      {"arith.remsi", RemS}, {"arith.remui", RemU}, {"arith.extsi", ResizeS},
      {"arith.extui", ResizeU}, {"arith.trunci", ResizeS}, {"arith.index_cast", ResizeS},
      {"arith.index_castui", ResizeU}, {"arith.bitcast", Bitcast}, {"arith.sitofp", SignedToFloat},
      {"arith.uitofp", UnsignedToFloat}, {"arith.fptosi", FloatToSigned},
      {"arith.fptoui", FloatToUnsigned}, {"arith.extf", ResizeF}, {"arith.truncf", ResizeF},
      {"arith.addf", AddF}, {"arith.subf", SubF}, {"arith.mulf", MulF}, {"arith.divf", DivF},
      {"arith.remf", RemF}, {"arith.negf", NegF}, {"arith.minimumf", MinimumF},
      {"arith.maximumf", MaximumF}, {"arith.minnumf", MinNumF}, {"arith.maxnumf", MaxNumF},

      {"math.absi", AbsI}, {"math.ctlz", CountLeadingZeros}, {"math.cttz", CountTrailingZeros},
      {"math.ctpop", CountOnes}, {"math.copysign", CopySign}, {"math.powf", Pow},
      {"math.atan2", Atan2}, {"math.fma", Fma}, {"math.absf", AbsF}, {"math.ceil", Ceil},
      {"math.floor", Floor}, {"math.round", Round}, {"math.roundeven", RoundEven},
      {"math.trunc", Trunc}, {"math.sqrt", Sqrt}, {"math.rsqrt", Rsqrt}, {"math.cbrt", Cbrt},
      {"math.exp", Exp}, {"math.exp2", Exp2}, {"math.expm1", ExpM1}, {"math.log", Log},
      {"math.log2", Log2}, {"math.log10", Log10}, {"math.log1p", Log1p}, {"math.sin", Sin},
      {"math.cos", Cos}, {"math.tan", Tan}, {"math.asin", Asin}, {"math.acos", Acos},
      {"math.atan", Atan}, {"math.sinh", Sinh}, {"math.cosh", Cosh}, {"math.tanh", Tanh},
      {"math.asinh", Asinh}, {"math.acosh", Acosh}, {"math.atanh", Atanh}, {"math.erf", Erf},
      {"math.erfc", Erfc}, {"vector.fma", Fma},

      {"index.add", Add}, {"index.sub", Sub}, {"index.mul", Mul}, {"index.and", And},
      {"index.or", Or}, {"index.xor", Xor}, {"index.shl", Shl}, {"index.shrs", ShrS},
      {"index.shru", ShrU}, {"index.mins", MinS}, {"index.minu", MinU}, {"index.maxs", MaxS},
      {"index.maxu", MaxU}, {"index.divs", DivS}, {"index.divu", DivU},
      {"index.ceildivs", CeilDivS}, {"index.ceildivu", CeilDivU}, {"index.floordivs", FloorDivS},
      {"index.rems", RemS}, {"index.remu", RemU}, {"index.casts", ResizeS},
      {"index.castu", ResizeU},
  };
  // clang-format on
  return ops;
}

void lowerLaneOp(Builder &builder, mlir::Operation *op, ScalarOp scalarOp) {
  auto narrowing = mlir::dyn_cast<arith::TruncFOp>(op);
  if (narrowing && narrowing.getRoundingmode())
    scalarOp = static_cast<ScalarOp>(static_cast<int>(ResizeF) +
                                     static_cast<int>(*narrowing.getRoundingmode()));
  if (mlir::isa<mlir::MemRefType>(op->getResult(0).getType()))
    return builder.unsupported("a memref operand");
  Instruction &instruction = builder.emitLike(Opcode::Scalar, op);
  instruction.scalarOp = scalarOp;
  instruction.flags = flagsOf(op);
}

template <typename Op, ScalarOp firstPredicate>
void lowerComparison(Builder &builder, Op op) {
  lowerLaneOp(builder, op,
              static_cast<ScalarOp>(static_cast<int>(firstPredicate) +
                                    static_cast<int>(op.getPredicate())));
}

void lowerIndexComparison(Builder &builder, mlir::index::CmpOp op) {
  lowerLaneOp(builder, op,
              static_cast<ScalarOp>(static_cast<int>(Eq) + static_cast<int>(op.getPred())));
}

template <typename Op, ScalarOp high>
void lowerExtendedProduct(Builder &builder, Op op) {
  ValueIds operands = builder.values(op.getOperands());
  builder.emitScalar(Mul, operands, builder.value(op.getLow()));
  builder.emitScalar(high, operands, builder.value(op.getHigh()));
}

void lowerExtendedSum(Builder &builder, arith::AddUIExtendedOp op) {
  ValueIds operands = builder.values(op.getOperands());
  ValueId sum = builder.value(op.getSum());
  builder.emitScalar(Add, operands, sum);
  builder.emitScalar(LtU, {sum, operands[0]}, builder.value(op.getOverflow()));
}

/// MLIR's folders both rely on tensors of one shape here, and make selects of any two. So different
/// shapes are undefined in the original alone.
void lowerSelect(Builder &builder, mlir::Operation *op) {
  if (isTensor(op->getResult(0)) && !builder.isResult)
    for (auto [one, other] : llvm::zip(sizesOf(builder, bufferOf(builder, op->getOperand(1))),
                                       sizesOf(builder, bufferOf(builder, op->getOperand(2)))))
      assumeEqual(builder, one, other);
  builder.emitLike(Opcode::Select, op);
}

void lowerConstant(Builder &builder, mlir::Operation *op) {
  auto typed = mlir::dyn_cast<arith::ConstantOp>(op);
  mlir::Attribute value = typed ? typed.getValue() : op->getAttr("value");
  if (isTensor(op->getResult(0)))
    return lowerTensorConstant(builder, op->getResult(0), value);
  if (isBuffer(op->getResult(0)))
    return builder.unsupported("a constant memref");
  Instruction &constant = builder.emitLike(Opcode::Constant, op);
  std::optional<std::vector<uint64_t>> lanes = lanesOf(value, /*keepSplat=*/true);
  if (!lanes)
    return builder.unsupported("this kind of constant");
  kernel::Type type = builder.typeOf(op->getResult(0).getType());
  // llvm.mlir.constant may spell its value in another type.
  if (!typed) {
    kernel::ScalarType spelt =
        builder.typeOf(mlir::getElementTypeOrSelf(mlir::cast<mlir::TypedAttr>(value).getType()))
            .scalar;
    if (spelt != type.scalar &&
        (spelt.isFloat() || type.scalar.isFloat() || spelt.width < type.scalar.width))
      return builder.unsupported("a constant of another type than its result");
  }
  lanes->resize(type.lanes, lanes->front());
  for (uint64_t bits : *lanes)
    constant.ints.push_back(static_cast<int64_t>(bits & type.scalar.mask()));
}

void lowerUndefined(Builder &builder, mlir::Operation *op, kernel::Flags flags) {
  if (builder.typeOf(op->getResult(0).getType()).kind != kernel::TypeKind::Lanes)
    return builder.unsupported("an undefined memref or token");
  mlir::Attribute kind = op->getAttr("value");
  if (kind && kind.getAbstractAttribute().getName() != "ub.poison")
    return builder.unsupported("this kind of poison");
  builder.emitLike(Opcode::Undefined, op).flags = flags;
}

} // namespace

kernel::Flags flagsOf(mlir::Operation *op) {
  using Fast = arith::FastMathFlags;
  constexpr std::pair<Fast, kernel::Flag> kFastFlags[] = {
      {Fast::reassoc, kernel::kFastMath},  {Fast::contract, kernel::kFastMath},
      {Fast::arcp, kernel::kFastMath},     {Fast::afn, kernel::kApproximate},
      {Fast::nsz, kernel::kNoSignedZeros}, {Fast::nnan, kernel::kNoNans},
      {Fast::ninf, kernel::kNoInfinities}};
  kernel::Flags flags = 0;
  if (auto overflow = mlir::dyn_cast<arith::ArithIntegerOverflowFlagsInterface>(op))
    return (overflow.hasNoSignedWrap() ? kernel::kNoSignedWrap : 0) |
           (overflow.hasNoUnsignedWrap() ? kernel::kNoUnsignedWrap : 0);
  auto fast = mlir::dyn_cast<arith::ArithFastMathInterface>(op);
  if (!fast)
    return op->getInherentAttr("isExact").value_or(nullptr) ? kernel::kExact : 0;
  if (arith::FastMathFlagsAttr allowed = fast.getFastMathFlagsAttr())
    for (auto [theirs, ours] : kFastFlags)
      flags |= arith::bitEnumContainsAll(allowed.getValue(), theirs) ? ours : 0;
  return flags;
}

std::optional<ScalarOp> scalarOpOf(mlir::Operation *op) {
  auto found = laneOps().find(op->getName().getStringRef());
  return found == laneOps().end() ? std::nullopt : std::optional(found->second);
}

std::optional<std::vector<uint64_t>> lanesOf(mlir::Attribute attribute, bool keepSplat) {
  auto bitsOf = [](const llvm::APInt &value) { return value.zextOrTrunc(64).getZExtValue(); };
  if (auto integer = mlir::dyn_cast_or_null<mlir::IntegerAttr>(attribute))
    return std::vector{bitsOf(integer.getValue())};
  if (auto real = mlir::dyn_cast_or_null<mlir::FloatAttr>(attribute))
    return std::vector{bitsOf(real.getValue().bitcastToAPInt())};
  auto dense = mlir::dyn_cast_or_null<mlir::DenseIntOrFPElementsAttr>(attribute);
  if (!dense || !dense.getElementType().isIntOrIndexOrFloat() || dense.empty())
    return std::nullopt;
  std::vector<uint64_t> lanes(keepSplat && dense.isSplat() ? 1 : dense.size());
  bool isFloat = mlir::isa<mlir::FloatType>(dense.getElementType());
  for (auto [index, bits] : llvm::enumerate(lanes))
    bits = bitsOf(isFloat ? dense.getValues<llvm::APFloat>()[index].bitcastToAPInt()
                          : dense.getValues<llvm::APInt>()[index]);
  return lanes;
}

void addArithRules(Rules &rules) {
  for (const auto &entry : laneOps())
    rules.byName[entry.first()] = [scalarOp = entry.second](Builder &builder, mlir::Operation *op) {
      lowerLaneOp(builder, op, scalarOp);
    };
  rules.add(lowerComparison<arith::CmpIOp, Eq>);
  rules.add(lowerComparison<arith::CmpFOp, FalseF>);
  rules.add(lowerExtendedProduct<arith::MulSIExtendedOp, MulHighS>);
  rules.add(lowerExtendedProduct<arith::MulUIExtendedOp, MulHighU>);
  rules.add(lowerExtendedSum);
  rules.add(lowerIndexComparison);
  rules.byName["index.sizeof"] = [](Builder &builder, mlir::Operation *op) {
    builder.emitLike(Opcode::Constant, op).ints = {builder.indexWidth};
  };
  rules.byName["arith.select"] = lowerSelect;
  for (const char *name :
       {"arith.constant", "index.constant", "index.bool.constant", "llvm.mlir.constant"})
    rules.byName[name] = lowerConstant;
  for (auto [name, flags] : {std::pair<const char *, kernel::Flags>{"llvm.mlir.undef", 0},
                             {"llvm.mlir.poison", kernel::kPoison},
                             {"ub.poison", kernel::kPoison}})
    rules.byName[name] = [flags](Builder &builder, mlir::Operation *op) {
      lowerUndefined(builder, op, flags);
    };
}

} // namespace nestfuzz::semantics
