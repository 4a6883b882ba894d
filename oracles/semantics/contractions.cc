// The vector ops that combine lanes, and vector.mask.
#include "oracles/semantics/combiners.h"
#include "oracles/semantics/shaped.h"

#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/TypeUtilities.h"

namespace nestfuzz::semantics {
namespace {

namespace vector = mlir::vector;

constexpr int64_t kMaxPoints = 1 << 21;

Combiner combinerFor(Builder &builder, vector::CombiningKind kind, mlir::Type type) {
  return *combinerOf(vector::stringifyCombiningKind(kind), builder.typeOf(type).scalar);
}

mlir::Type withElements(mlir::Type type, mlir::Type element) {
  auto shaped = mlir::dyn_cast<mlir::VectorType>(type);
  return shaped ? shaped.clone(element) : element;
}

/// An operand whose lanes are subscripted by some of the op's loops.
struct Indexed {
  mlir::Value value;
  llvm::SmallVector<int64_t> loops;
};

/// Folds all points of `extents` into an accumulator, one vector of them at a time.
struct Fold {
  Builder &builder;
  mlir::Operation *op;
  llvm::SmallVector<int64_t> extents;
  Indexed accumulator;
  vector::CombiningKind kind;

  /// The lane of `source` at each point where the loops that are reduced stand at `point`.
  ValueId gather(const Indexed &source, Coordinates point) const {
    auto lanes = mapLanes(shapeOf(accumulator.value), [&](int64_t, Coordinates &kept) {
      for (auto [loop, coordinate] : llvm::zip(accumulator.loops, kept))
        point[loop] = coordinate;
      return laneAt(llvm::map_to_vector(source.loops, [&](int64_t loop) { return point[loop]; }),
                    shapeOf(source.value));
    });
    return builder.shuffle(
        builder.value(source.value), lanes,
        withElements(accumulator.value.getType(), mlir::getElementTypeOrSelf(source.value)));
  }

  void emit(llvm::function_ref<ValueId(const Coordinates &)> itemAt) const {
    mlir::Type type = accumulator.value.getType();
    llvm::SmallVector<int64_t> reduced = extents;
    int64_t points = 1;
    for (int64_t extent : extents)
      points = std::min(points * extent, kMaxPoints + 1);
    if (points > kMaxPoints)
      return builder.unsupported("more than " + llvm::Twine(kMaxPoints) + " points");
    for (int64_t loop : accumulator.loops)
      reduced[loop] = 1;
    Indexed mask{enclosingMaskOf(op), llvm::to_vector(llvm::seq<int64_t>(0, std::ssize(extents)))};
    ValueId sum = builder.shuffle(
        builder.value(accumulator.value),
        mapLanes(shapeOf(accumulator.value), [](int64_t lane, auto &) { return lane; }), type,
        kernel::kAccumulates);
    mapLanes(reduced, [&](int64_t, Coordinates &point) {
      ValueId next =
          builder.compute(combinerFor(builder, kind, type).op, {sum, itemAt(point)}, type);
      sum = mask.value ? builder.select(gather(mask, point), next, sum, type) : next;
      return 0;
    });
    builder.bind(op->getResult(0), sum);
  }
};

void lowerContract(Builder &builder, mlir::Operation *operation) {
  auto op = mlir::cast<vector::ContractionOp>(operation);
  llvm::SmallVector<Indexed, 3> operands;
  llvm::SmallVector<int64_t> extents(op.getIteratorTypes().size(), 1);
  for (auto [value, map] : llvm::zip(op->getOperands(), op.getIndexingMapsArray())) {
    operands.push_back({value});
    for (auto [position, size] : llvm::enumerate(shapeOf(value)))
      extents[operands.back().loops.emplace_back(map.getDimPosition(position))] = size;
  }
  mlir::Type type = op.getAcc().getType();
  kernel::ScalarType wide = builder.typeOf(type).scalar;
  for (mlir::Value factor : {op.getLhs(), op.getRhs()})
    if (kernel::ScalarType own = builder.typeOf(factor.getType()).scalar;
        own.isFloat() != wide.isFloat() || own.width > wide.width)
      return builder.unsupported("an accumulator that cannot hold its operands");
  Fold fold{builder, op, extents, operands[2], op.getKind()};
  auto factorAt = [&](const Indexed &factor, const Coordinates &point) {
    ValueId lanes = fold.gather(factor, point);
    return builder.typeOf(factor.value.getType()).scalar == wide
               ? lanes
               : builder.compute(wide.isFloat() ? ScalarOp::ResizeF : ScalarOp::ResizeS, lanes,
                                 type);
  };
  fold.emit([&](const Coordinates &point) {
    return builder.compute(wide.isFloat() ? ScalarOp::MulF : ScalarOp::Mul,
                           {factorAt(operands[0], point), factorAt(operands[1], point)}, type);
  });
}

void lowerMultiReduction(Builder &builder, mlir::Operation *operation) {
  auto op = mlir::cast<vector::MultiDimReductionOp>(operation);
  Indexed source{op.getSource()}, accumulator{op.getAcc()};
  llvm::SmallVector<int64_t> reduced = integersOf(op, "reduction_dims");
  for (int64_t loop = 0; loop < op.getSourceVectorType().getRank(); ++loop)
    if (!llvm::is_contained(reduced, source.loops.emplace_back(loop)))
      accumulator.loops.push_back(loop);
  Fold fold{builder, op, llvm::to_vector(shapeOf(source.value)), accumulator, op.getKind()};
  fold.emit([&](const Coordinates &point) { return fold.gather(source, point); });
}

/// A sum of floats is fused.
void lowerOuterProduct(Builder &builder, mlir::Operation *operation) {
  auto op = mlir::cast<vector::OuterProductOp>(operation);
  mlir::VectorType type = op.getResultVectorType();
  auto spread = [&](mlir::Value factor, size_t axis) {
    auto lanes = mapLanes(
        type.getShape(), [&](int64_t, Coordinates &at) { return axis < at.size() ? at[axis] : 0; });
    return builder.shuffle(builder.value(factor), lanes, type);
  };
  ValueId lhs = spread(op.getLhs(), 0), rhs = spread(op.getRhs(), 1);
  ScalarOp combiner = combinerFor(builder, op.getKind(), type).op;
  ValueId result =
      builder.compute(combinerFor(builder, vector::CombiningKind::MUL, type).op, {lhs, rhs}, type);
  if (op.getAcc())
    result = combiner == ScalarOp::AddF
                 ? builder.compute(ScalarOp::Fma, {lhs, rhs, builder.value(op.getAcc())}, type)
                 : builder.compute(combiner, {result, builder.value(op.getAcc())}, type);
  if (mlir::Value mask = enclosingMaskOf(op))
    result =
        builder.select(builder.value(mask), result,
                       op.getAcc() ? builder.value(op.getAcc()) : builder.undefined(type), type);
  builder.bind(op.getResult(), result);
}

void lowerReduction(Builder &builder, mlir::Operation *operation) {
  auto op = mlir::cast<vector::ReductionOp>(operation);
  mlir::VectorType type = op.getSourceVectorType();
  Combiner combiner = combinerFor(builder, op.getKind(), type);
  ValueIds operands = builder.values(op->getOperands());
  if (mlir::Value mask = enclosingMaskOf(op))
    operands[0] =
        builder.select(builder.value(mask), operands[0],
                       builder.emitConstant(type, llvm::SmallVector<int64_t>(type.getNumElements(),
                                                                             combiner.neutral)),
                       type);
  Instruction &reduce = builder.emit(Opcode::Reduce, operands, builder.value(op.getResult()));
  reduce.flags = mlir::isa<mlir::FloatType>(op.getType()) ? flagsOf(op) : 0;
  reduce.scalarOp = combiner.op;
}

/// The rule of the op inside asks for the mask.
void lowerMask(Builder &builder, mlir::Operation *operation) {
  auto op = mlir::cast<vector::MaskOp>(operation);
  mlir::Block &body = op.getMaskRegion().front();
  if (!mlir::isa<vector::ContractionOp, vector::MultiDimReductionOp, vector::OuterProductOp,
                 vector::ReductionOp, vector::TransferReadOp, vector::TransferWriteOp,
                 vector::GatherOp, vector::YieldOp>(body.front()))
    return builder.unsupported("a mask around " + body.front().getName().getStringRef());
  for (auto [result, id] : llvm::zip(op.getResults(), builder.emitInline(body))) {
    if (isTensor(result) && !llvm::hasSingleElement(body))
      give(builder, result, {id});
    else
      builder.bind(result, op.getPassthru()
                               ? builder.select(builder.value(op.getMask()), id,
                                                builder.value(op.getPassthru()), result.getType())
                               : id);
  }
}

} // namespace

mlir::Value enclosingMaskOf(mlir::Operation *op) {
  auto mask = mlir::dyn_cast_or_null<vector::MaskOp>(op->getParentOp());
  return mask ? mask.getMask() : mlir::Value();
}

void addContractionRules(Rules &rules) {
  rules.addTyped("vector.contract", lowerContract);
  rules.addTyped("vector.multi_reduction", lowerMultiReduction);
  rules.addTyped("vector.outerproduct", lowerOuterProduct);
  rules.addTyped("vector.reduction", lowerReduction);
  rules.addTyped("vector.mask", lowerMask);
}

} // namespace nestfuzz::semantics
