// The vector ops that load and store neighbouring elements.
#include "oracles/semantics/shaped.h"

#include "mlir/Dialect/Vector/IR/VectorOps.h"

namespace nestfuzz::semantics {
namespace {

namespace vector = mlir::vector;

void lowerLoad(Builder &builder, vector::LoadOp op) {
  assumeAligned(builder, op, op.getBase(), op.getIndices());
  builder.addExprs(emitContiguousAccess(builder, Opcode::VectorLoad, op.getBase(), op.getResult(),
                                        /*mayOverrun=*/true),
                   op.getIndices());
}

void lowerStore(Builder &builder, vector::StoreOp op) {
  assumeAligned(builder, op, op.getBase(), op.getIndices());
  builder.addExprs(
      emitContiguousAccess(builder, Opcode::VectorStore, op.getBase(), op.getValueToStore()),
      op.getIndices());
}

void lowerMaskedLoad(Builder &builder, vector::MaskedLoadOp op) {
  assumeAligned(builder, op, op.getBase(), op.getIndices());
  ValueId mask = builder.value(op.getMask()), loaded = builder.temporary(op.getType());
  Instruction &access =
      emitContiguousAccess(builder, Opcode::VectorLoad, op.getBase(), op.getResult());
  access.operands.push_back(mask);
  access.results = {loaded};
  builder.addExprs(access, op.getIndices());
  builder.emit(Opcode::Select, {mask, loaded, builder.value(op.getPassThru())},
               builder.value(op.getResult()));
}

void lowerMaskedStore(Builder &builder, vector::MaskedStoreOp op) {
  assumeAligned(builder, op, op.getBase(), op.getIndices());
  Instruction &access =
      emitContiguousAccess(builder, Opcode::VectorStore, op.getBase(), op.getValueToStore());
  access.operands.push_back(builder.value(op.getMask()));
  builder.addExprs(access, op.getIndices());
}

/// A transfer's mask has its dimensions in the order of the memref's, and none for a broadcast.
ValueId spreadMask(Builder &builder, mlir::Value mask, mlir::AffineMap map, mlir::VectorType type) {
  if (map.isMinorIdentity() && shapeOf(mask) == type.getShape())
    return builder.value(mask);
  auto lanes = mapLanes(type.getShape(), [&](int64_t, Coordinates &coordinates) {
    Coordinates inMask;
    for (unsigned dimension = 0; dimension < map.getNumDims(); ++dimension)
      if (auto axis = map.getResultPosition(mlir::getAffineDimExpr(dimension, builder.context)))
        inMask.push_back(coordinates[*axis]);
    return laneAt(inMask, shapeOf(mask));
  });
  return builder.shuffle(builder.value(mask), lanes,
                         type.clone(mlir::IntegerType::get(builder.context, 1)));
}

template <typename Op>
void emitTransfer(Builder &builder, Op op, Opcode opcode, ValueId memref, mlir::Value second,
                  llvm::ArrayRef<ValueId> results) {
  mlir::AffineMap map = op.getPermutationMap();
  if (mlir::isa<mlir::VectorType>(op.getShapedType().getElementType()))
    return builder.unsupported("a memref of vectors");
  if (op.getShapedType().getElementType() != op.getVectorType().getElementType())
    return builder.unsupported("a change of element type");
  if (op.getMask() && enclosingMaskOf(op))
    return builder.unsupported("two masks");
  ValueIds operands = {memref, builder.value(second)};
  if (mlir::Value mask = op.getMask() ? op.getMask() : enclosingMaskOf(op))
    operands.push_back(spreadMask(builder, mask, map, op.getVectorType()));
  Instruction &access = builder.emit(opcode, operands, results);
  builder.addExprs(access, op.getIndices());
  for (auto [position, result] : llvm::enumerate(map.getResults())) {
    auto dimension = mlir::dyn_cast<mlir::AffineDimExpr>(result);
    access.ints.push_back(dimension ? int64_t{dimension.getPosition()} : -1);
    access.ints.push_back(op.isDimInBounds(position) ? 1 : 0);
  }
}

void lowerTransferRead(Builder &builder, mlir::Operation *operation) {
  auto op = mlir::cast<vector::TransferReadOp>(operation);
  emitTransfer(builder, op, Opcode::VectorLoad, builder.value(op->getOperand(0)), op.getPadding(),
               builder.value(op.getResult()));
}

void lowerTransferWrite(Builder &builder, mlir::Operation *op) {
  Buffer destination = take(builder, op->getOpOperand(1));
  emitTransfer(builder, mlir::cast<vector::TransferWriteOp>(op), Opcode::VectorStore,
               destination.id, op->getOperand(0), {});
  if (op->getNumResults() > 0)
    give(builder, op->getResult(0), destination);
}

} // namespace

Instruction &emitContiguousAccess(Builder &builder, Opcode opcode, mlir::Value memref,
                                  mlir::Value vector, bool mayOverrun) {
  auto type = mlir::cast<mlir::MemRefType>(memref.getType());
  bool isLoad = opcode == Opcode::VectorLoad;
  ValueIds ids = builder.values({memref, vector});
  if (type.getElementType() == vector.getType())
    return isLoad ? builder.emit(Opcode::Load, ids[0], ids[1]) : builder.emit(Opcode::Store, ids);
  if (mlir::isa<mlir::VectorType>(type.getElementType()))
    builder.unsupported("a memref of other vectors");
  ValueId second = ids[1];
  if (isLoad) {
    second = builder.temporary(type.getElementType());
    builder.emit(Opcode::Undefined, {}, second);
  }
  Instruction &access = builder.emit(opcode, {ids[0], second}, llvm::ArrayRef(&ids[1], isLoad));
  llvm::ArrayRef<int64_t> shape = shapeOf(vector);
  int64_t dimension = type.getRank() - static_cast<int64_t>(shape.size());
  for (int64_t size : shape) {
    if (dimension < 0 && size != 1)
      builder.unsupported("a vector of higher rank than its memref");
    access.ints.append({std::max<int64_t>(dimension++, -1), mayOverrun ? 2 : 1});
  }
  return access;
}

void addVectorRules(Rules &rules) {
  rules.add(lowerLoad);
  rules.add(lowerStore);
  rules.add(lowerMaskedLoad);
  rules.add(lowerMaskedStore);
  rules.addTyped("vector.transfer_read", lowerTransferRead);
  rules.addTyped("vector.transfer_write", lowerTransferWrite);
}

} // namespace nestfuzz::semantics
