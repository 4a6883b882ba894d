#include "oracles/semantics/builder.h"

#include "mlir/Dialect/Vector/IR/VectorOps.h"

namespace nestfuzz::semantics {
namespace {

namespace vector = mlir::vector;
using Coordinates = llvm::SmallVector<int64_t, 4>;

llvm::ArrayRef<int64_t> shapeOf(mlir::Value value) {
  auto type = mlir::dyn_cast<mlir::VectorType>(value.getType());
  return type ? type.getShape() : llvm::ArrayRef<int64_t>();
}

/// The lane at `coordinates`, which may leave out trailing zeros.
int64_t laneAt(llvm::ArrayRef<int64_t> coordinates, llvm::ArrayRef<int64_t> shape) {
  int64_t lane = 0;
  for (auto [dimension, size] : llvm::enumerate(shape))
    lane = lane * size + (dimension < coordinates.size() ? coordinates[dimension] : 0);
  return lane;
}

/// `of(lane, coordinates)` for each lane of `value`.
llvm::SmallVector<int64_t> mapLanes(Builder &builder, mlir::Value value,
                                    llvm::function_ref<int64_t(int64_t, Coordinates &)> of) {
  kernel::Type type = builder.typeOf(value.getType());
  llvm::SmallVector<int64_t> mapped;
  for (int64_t lane = 0; lane < type.lanes; ++lane) {
    Coordinates coordinates(shapeOf(value).size());
    int64_t rest = lane;
    for (size_t dimension = type.shape.size(); dimension-- > 0; rest /= type.shape[dimension])
      coordinates[dimension] = rest % type.shape[dimension];
    mapped.push_back(of(lane, coordinates));
  }
  return mapped;
}

void emitShuffle(Builder &builder, mlir::Operation *op,
                 llvm::function_ref<int64_t(int64_t, Coordinates &)> sourceLane) {
  llvm::SmallVector<int64_t> lanes = mapLanes(builder, op->getResult(0), sourceLane);
  builder.emitLike(Opcode::Shuffle, op).ints.assign(lanes);
}

void lowerRegrouping(Builder &builder, mlir::Operation *op) {
  emitShuffle(builder, op, [](int64_t lane, Coordinates &) { return lane; });
}

void lowerBroadcast(Builder &builder, mlir::Operation *op) {
  llvm::ArrayRef<int64_t> shape = shapeOf(op->getOperand(0));
  emitShuffle(builder, op, [&](int64_t, Coordinates &coordinates) {
    coordinates.erase(coordinates.begin(), coordinates.end() - shape.size());
    for (auto [coordinate, size] : llvm::zip(coordinates, shape))
      coordinate %= size;
    return laneAt(coordinates, shape);
  });
}

void lowerTranspose(Builder &builder, vector::TransposeOp op) {
  emitShuffle(builder, op, [&](int64_t, Coordinates &coordinates) {
    Coordinates source(coordinates.size());
    for (auto [coordinate, dimension] : llvm::zip(coordinates, op.getPermutation()))
      source[dimension] = coordinate;
    return laneAt(source, shapeOf(op.getVector()));
  });
}

bool isFixed(Builder &builder, llvm::ArrayRef<int64_t> position) {
  bool fixed = llvm::all_of(position, [](int64_t index) { return index >= 0; });
  if (!fixed)
    builder.unsupported("a dynamic position");
  return fixed;
}

void lowerExtract(Builder &builder, vector::ExtractOp op) {
  if (!isFixed(builder, op.getStaticPosition()))
    return;
  int64_t first = laneAt(op.getStaticPosition(), shapeOf(op->getOperand(0)));
  emitShuffle(builder, op, [&](int64_t lane, Coordinates &) { return first + lane; });
}

void lowerInsert(Builder &builder, vector::InsertOp op) {
  if (!isFixed(builder, op.getStaticPosition()))
    return;
  int64_t first = laneAt(op.getStaticPosition(), shapeOf(op.getDest()));
  int64_t count = builder.typeOf(op->getOperand(0).getType()).lanes;
  emitShuffle(builder, op, [&](int64_t lane, Coordinates &) {
    return lane >= first && lane < first + count ? lane - first : count + lane;
  });
}

void lowerStep(Builder &builder, mlir::Operation *op) {
  auto lanes = mapLanes(builder, op->getResult(0), [](int64_t lane, auto &) { return lane; });
  builder.emitLike(Opcode::Constant, op).ints.assign(lanes);
}

void lowerConstantMask(Builder &builder, vector::ConstantMaskOp op) {
  llvm::SmallVector<int64_t> ends;
  if (auto dense = op->getAttrOfType<mlir::DenseI64ArrayAttr>("mask_dim_sizes"))
    llvm::append_range(ends, dense.asArrayRef());
  else
    for (mlir::Attribute end : op->getAttrOfType<mlir::ArrayAttr>("mask_dim_sizes"))
      ends.push_back(mlir::cast<mlir::IntegerAttr>(end).getInt());
  auto lanes = mapLanes(builder, op.getResult(), [&](int64_t, Coordinates &coordinates) {
    coordinates.resize(ends.size());
    return llvm::all_of_zip(coordinates, ends, std::less<>());
  });
  builder.emitLike(Opcode::Constant, op).ints.assign(lanes);
}

void lowerCreateMask(Builder &builder, vector::CreateMaskOp op) {
  mlir::VectorType maskType = op.getType();
  mlir::Type indices = maskType.clone(mlir::IndexType::get(builder.context));
  size_t count = builder.typeOf(maskType).lanes;
  ValueId mask = builder.emitConstant(maskType, llvm::SmallVector<int64_t>(count, 1));
  for (auto [dimension, end] : llvm::enumerate(op.getOperands())) {
    ValueId positions = builder.emitConstant(
        indices, mapLanes(builder, op.getResult(), [&](int64_t, Coordinates &coordinates) {
          return coordinates.empty() ? 0 : coordinates[dimension];
        }));
    ValueId ends = builder.temporary(indices);
    builder.emit(Opcode::Shuffle, builder.value(end), ends).ints.assign(count, 0);
    ValueId inside = builder.temporary(maskType);
    builder.emitScalar(ScalarOp::LtS, {positions, ends}, inside);
    bool isLast = dimension + 1 == op.getNumOperands();
    ValueId narrowed = isLast ? builder.value(op.getResult()) : builder.temporary(maskType);
    builder.emitScalar(ScalarOp::And, {mask, inside}, narrowed);
    mask = narrowed;
  }
}

void lowerReduction(Builder &builder, vector::ReductionOp op) {
  bool isFloat = mlir::isa<mlir::FloatType>(op.getType());
  using enum ScalarOp;
  builder.emitLike(Opcode::Reduce, op).scalarOp =
      llvm::StringSwitch<ScalarOp>(vector::stringifyCombiningKind(op.getKind()))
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
  builder.addExprs(emitContiguousAccess(builder, Opcode::VectorLoad, op.getBase(), op.getResult()),
                   op.getIndices());
}

void lowerStore(Builder &builder, vector::StoreOp op) {
  builder.addExprs(
      emitContiguousAccess(builder, Opcode::VectorStore, op.getBase(), op.getValueToStore()),
      op.getIndices());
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
                                  mlir::Value vector) {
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
    access.ints.append({std::max<int64_t>(dimension++, -1), 1});
  }
  return access;
}

void addVectorRules(Rules &rules) {
  rules.add(lowerTranspose);
  rules.add(lowerExtract);
  rules.add(lowerInsert);
  rules.add(lowerConstantMask);
  rules.add(lowerCreateMask);
  rules.add(lowerReduction);
  rules.add(lowerLoad);
  rules.add(lowerStore);
  rules.add(lowerTransferRead);
  rules.add(lowerTransferWrite);
  rules.byName["vector.broadcast"] = lowerBroadcast;
  rules.byName["vector.splat"] = lowerBroadcast;
  rules.byName["vector.shape_cast"] = lowerRegrouping;
  rules.byName["vector.from_elements"] = lowerRegrouping;
  rules.byName["vector.step"] = lowerStep;
  rules.byName["vector.print"] = [](Builder &builder, mlir::Operation *op) {
    builder.emitEvent(op, "vector.print");
  };
}

} // namespace nestfuzz::semantics
