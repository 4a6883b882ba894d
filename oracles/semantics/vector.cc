// The vector ops that reduce, load and store.
#include "oracles/semantics/builder.h"

#include "mlir/Dialect/Vector/IR/VectorOps.h"

namespace nestfuzz::semantics {
namespace {

namespace vector = mlir::vector;

void lowerReduction(Builder &builder, vector::ReductionOp op) {
  bool isFloat = mlir::isa<mlir::FloatType>(op.getType());
  using enum ScalarOp;
  Instruction &reduce = builder.emitLike(Opcode::Reduce, op);
  reduce.flags = isFloat ? flagsOf(op) : 0;
  reduce.scalarOp = llvm::StringSwitch<ScalarOp>(vector::stringifyCombiningKind(op.getKind()))
                        .Case("add", isFloat ? AddF : Add)
                        .Case("mul", isFloat ? MulF : Mul)
                        .Case("minui", MinU)
                        .Case("minsi", MinS)
                        .Case("maxui", MaxU)
                        .Case("maxsi", MaxS)
                        .Case("minnumf", MinNumF)
                        .Case("maxnumf", MaxNumF)
                        .Case("minimumf", MinimumF)
                        .Case("maximumf", MaximumF)
                        .Case("and", And)
                        .Case("or", Or)
                        .Case("xor", Xor);
}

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

template <typename Op>
void emitTransfer(Builder &builder, Op op, Opcode opcode, mlir::Value memref, mlir::Value second) {
  mlir::AffineMap map = op.getPermutationMap();
  if (builder.typeOf(memref.getType()).lanes != 1 ||
      mlir::isa<mlir::VectorType>(op.getShapedType().getElementType()))
    return builder.unsupported("a memref of vectors");
  if (op.getShapedType().getElementType() != op.getVectorType().getElementType())
    return builder.unsupported("a change of element type");
  if (op.getMask() && !map.isMinorIdentity())
    return builder.unsupported("a mask with a permutation");
  ValueIds operands = builder.values({memref, second});
  if (op.getMask())
    operands.push_back(builder.value(op.getMask()));
  Instruction &access = builder.emit(opcode, operands, builder.values(op->getResults()));
  builder.addExprs(access, op.getIndices());
  for (auto [position, result] : llvm::enumerate(map.getResults())) {
    auto dimension = mlir::dyn_cast<mlir::AffineDimExpr>(result);
    access.ints.push_back(dimension ? int64_t{dimension.getPosition()} : -1);
    access.ints.push_back(op.isDimInBounds(position) ? 1 : 0);
  }
}

void lowerTransferRead(Builder &builder, vector::TransferReadOp op) {
  emitTransfer(builder, op, Opcode::VectorLoad, op->getOperand(0), op.getPadding());
}

void lowerTransferWrite(Builder &builder, vector::TransferWriteOp op) {
  emitTransfer(builder, op, Opcode::VectorStore, op->getOperand(1), op->getOperand(0));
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
    access.ints.append({std::max<int64_t>(dimension++, -1), mayOverrun ? 0 : 1});
  }
  return access;
}

void addVectorRules(Rules &rules) {
  rules.add(lowerReduction);
  rules.add(lowerLoad);
  rules.add(lowerStore);
  rules.add(lowerMaskedLoad);
  rules.add(lowerMaskedStore);
  rules.add(lowerTransferRead);
  rules.add(lowerTransferWrite);
}

} // namespace nestfuzz::semantics
