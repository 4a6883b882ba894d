// The vector ops that move lanes, and those that make masks.
#include "oracles/semantics/shaped.h"

#include "mlir/Dialect/Vector/IR/VectorOps.h"

namespace nestfuzz::semantics {
namespace {

namespace vector = mlir::vector;
constexpr int64_t kMaxPositions = 1024;

llvm::SmallVector<int64_t> mapLanes(Builder &builder, mlir::Value value,
                                    llvm::function_ref<int64_t(int64_t, Coordinates &)> of) {
  builder.typeOf(value.getType());
  return builder.hasFailed() ? llvm::SmallVector<int64_t>()
                             : semantics::mapLanes(shapeOf(value), of);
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

/// Emits a shuffle of `sources` for each place that the op's position may name, and chooses among
/// them. A position outside `whole` gives poison.
void emitAtPosition(Builder &builder, mlir::Operation *op, mlir::OperandRange sources,
                    mlir::Value whole,
                    llvm::function_ref<int64_t(int64_t first, int64_t lane)> sourceLane) {
  mlir::Value result = op->getResult(0);
  llvm::SmallVector<int64_t> fixed = integersOf(op, "static_position"), choices;
  Exprs position = mixedOf(builder, fixed, op->getOperands().drop_front(sources.size()));
  int64_t count = 1;
  for (auto [index, size] : llvm::zip(fixed, shapeOf(whole)))
    count *= choices.emplace_back(index == kernel::kDynamic ? size : index < 0 ? 0 : 1);
  if (count > kMaxPositions)
    return builder.unsupported("a dynamic position among more than " + llvm::Twine(kMaxPositions));
  std::optional<ValueId> chosen;
  if (sources.size() < op->getNumOperands() || count == 0)
    chosen = builder.undefined(result.getType(), kernel::kPoison);
  semantics::mapLanes(choices, [&](int64_t, Coordinates &place) {
    Constraints isHere;
    for (auto [coordinate, index] : llvm::zip(place, position)) {
      coordinate = index.asConstant().value_or(coordinate);
      isHere.addZero(index - AffineExpr::constant(coordinate));
    }
    int64_t first = laneAt(place, shapeOf(whole));
    auto lanes =
        mapLanes(builder, result, [&](int64_t lane, auto &) { return sourceLane(first, lane); });
    ValueId here = builder.temporary(result.getType());
    builder.emit(Opcode::Shuffle, builder.values(sources), here).ints.assign(lanes);
    chosen =
        chosen ? builder.select(builder.emitTest(isHere), here, *chosen, result.getType()) : here;
    return 0;
  });
  builder.bind(result, *chosen);
}

void lowerExtract(Builder &builder, mlir::Operation *op) {
  emitAtPosition(builder, op, op->getOperands().take_front(), op->getOperand(0),
                 [](int64_t first, int64_t lane) { return first + lane; });
}

void lowerInsert(Builder &builder, mlir::Operation *op) {
  int64_t count = builder.typeOf(op->getOperand(0).getType()).lanes;
  emitAtPosition(builder, op, op->getOperands().take_front(2), op->getOperand(1),
                 [&](int64_t first, int64_t lane) {
                   return lane >= first && lane < first + count ? lane - first : count + lane;
                 });
}

void lowerInterleave(Builder &builder, mlir::Operation *op) {
  int64_t count = builder.typeOf(op->getOperand(0).getType()).lanes;
  emitShuffle(builder, op,
              [&](int64_t lane, Coordinates &) { return lane % 2 * count + lane / 2; });
}

void lowerDeinterleave(Builder &builder, mlir::Operation *op) {
  for (mlir::OpResult half : op->getResults()) {
    auto lanes = mapLanes(builder, half,
                          [&](int64_t lane, auto &) { return 2 * lane + half.getResultNumber(); });
    builder.bind(half, builder.shuffle(builder.value(op->getOperand(0)), lanes, half.getType()));
  }
}

// The verifier allows these two no stride but 1.

void lowerExtractSlice(Builder &builder, mlir::Operation *op) {
  llvm::SmallVector<int64_t> offsets = integersOf(op, "offsets");
  emitShuffle(builder, op, [&](int64_t, Coordinates &coordinates) {
    for (auto [coordinate, offset] : llvm::zip(coordinates, offsets))
      coordinate += offset;
    return laneAt(coordinates, shapeOf(op->getOperand(0)));
  });
}

void lowerInsertSlice(Builder &builder, mlir::Operation *op) {
  llvm::SmallVector<int64_t> offsets = integersOf(op, "offsets");
  llvm::SmallVector<int64_t> sizes(shapeOf(op->getOperand(0)));
  sizes.insert(sizes.begin(), offsets.size() - sizes.size(), 1);
  int64_t count = builder.typeOf(op->getOperand(0).getType()).lanes;
  emitShuffle(builder, op, [&](int64_t lane, Coordinates &coordinates) {
    for (auto [coordinate, offset, size] : llvm::zip(coordinates, offsets, sizes)) {
      coordinate -= offset;
      if (coordinate < 0 || coordinate >= size)
        return count + lane;
    }
    return laneAt(coordinates, sizes);
  });
}

void lowerShuffle(Builder &builder, mlir::Operation *op) {
  llvm::SmallVector<int64_t> rows = integersOf(op, "mask");
  auto width = static_cast<int64_t>(builder.typeOf(op->getResult(0).getType()).lanes / rows.size());
  emitShuffle(builder, op, [&](int64_t lane, Coordinates &) {
    return rows[lane / width] < 0 ? -1 : rows[lane / width] * width + lane % width;
  });
}

void lowerToElements(Builder &builder, mlir::Operation *op) {
  ValueId source = builder.value(op->getOperand(0));
  for (mlir::OpResult result : op->getResults())
    builder.emit(Opcode::Shuffle, source, builder.value(result)).ints = {result.getResultNumber()};
}

void lowerStep(Builder &builder, mlir::Operation *op) {
  auto lanes = mapLanes(builder, op->getResult(0), [](int64_t lane, auto &) { return lane; });
  builder.emitLike(Opcode::Constant, op).ints.assign(lanes);
}

void lowerConstantMask(Builder &builder, vector::ConstantMaskOp op) {
  llvm::SmallVector<int64_t> ends = integersOf(op, "mask_dim_sizes");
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

} // namespace

int64_t laneAt(llvm::ArrayRef<int64_t> coordinates, llvm::ArrayRef<int64_t> shape) {
  int64_t lane = 0;
  for (auto [dimension, size] : llvm::enumerate(shape))
    lane = lane * size + (dimension < coordinates.size() ? coordinates[dimension] : 0);
  return lane;
}

llvm::SmallVector<int64_t> mapLanes(llvm::ArrayRef<int64_t> shape,
                                    llvm::function_ref<int64_t(int64_t, Coordinates &)> of) {
  llvm::SmallVector<int64_t> mapped;
  for (int64_t lane = 0, count = mlir::ShapedType::getNumElements(shape); lane < count; ++lane) {
    Coordinates coordinates(shape.size());
    int64_t rest = lane;
    for (size_t dimension = shape.size(); dimension-- > 0; rest /= shape[dimension])
      coordinates[dimension] = rest % shape[dimension];
    mapped.push_back(of(lane, coordinates));
  }
  return mapped;
}

llvm::ArrayRef<int64_t> shapeOf(mlir::Value value) {
  auto type = mlir::dyn_cast<mlir::VectorType>(value.getType());
  return type ? type.getShape() : llvm::ArrayRef<int64_t>();
}

void addShuffleRules(Rules &rules) {
  rules.add(lowerTranspose);
  rules.addTyped("vector.extract", lowerExtract);
  rules.addTyped("vector.insert", lowerInsert);
  rules.addTyped("vector.interleave", lowerInterleave);
  rules.addTyped("vector.deinterleave", lowerDeinterleave);
  rules.add(lowerConstantMask);
  rules.add(lowerCreateMask);
  rules.byName["vector.broadcast"] = lowerBroadcast;
  rules.byName["vector.splat"] = lowerBroadcast;
  rules.byName["vector.shape_cast"] = lowerRegrouping;
  rules.byName["vector.from_elements"] = lowerRegrouping;
  rules.byName["vector.to_elements"] = lowerToElements;
  rules.byName["vector.extract_strided_slice"] = lowerExtractSlice;
  rules.byName["vector.insert_strided_slice"] = lowerInsertSlice;
  rules.byName["vector.shuffle"] = lowerShuffle;
  rules.byName["vector.step"] = lowerStep;
}

} // namespace nestfuzz::semantics
