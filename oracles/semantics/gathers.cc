// The vector accesses in which each lane has an address of its own.
#include "oracles/semantics/shaped.h"

namespace nestfuzz::semantics {
namespace {

using mlir::Operation;

/// A base, its subscripts, and then the op's vectors.
class Lanewise {
public:
  Lanewise(Builder &builder, Operation *op, Buffer base)
      : vectors(op->getOperands().drop_front(1 + base.type.getRank())),
        count(builder.typeOf(vectors.back().getType()).lanes), builder(builder), base(base),
        first(exprsOf(builder, op->getOperands().slice(1, base.type.getRank()))) {
    if (first.empty())
      builder.unsupported("a base of rank 0");
  }

  ValueId laneOf(mlir::Value vector, int64_t lane) const {
    return builder.shuffle(builder.value(vector), lane,
                           mlir::cast<mlir::VectorType>(vector.getType()).getElementType());
  }

  /// Vectorisers count on a distance running on from one row into the next.
  Exprs locate(const AffineExpr &distance) const {
    Exprs sizes = sizesOf(builder, base);
    return delinearise(builder, linearise(first, sizes) + distance, sizes);
  }

  /// The vector of what is at `distanceOf` each lane that `mask` has, and else of the last vector.
  void emitLoads(mlir::Value result, mlir::Value mask,
                 llvm::function_ref<AffineExpr(int64_t)> distanceOf) const {
    ValueIds lanes;
    for (int64_t lane = 0; lane < count; ++lane) {
      AffineExpr distance = distanceOf(lane);
      ValueId isOn = laneOf(mask, lane);
      if (mlir::Value outer = enclosingMaskOf(result.getDefiningOp()))
        isOn = builder.compute(ScalarOp::And, {isOn, laneOf(outer, lane)},
                               mlir::IntegerType::get(builder.context, 1));
      lanes.push_back(builder.emitChoice(
          isOn, base.type.getElementType(), [&] { return load(builder, base, locate(distance)); },
          [&] { return laneOf(vectors.back(), lane); }));
    }
    llvm::append_range(builder.emit(Opcode::Shuffle, lanes, builder.value(result)).ints,
                       llvm::seq<int64_t>(0, count));
  }

  /// How many lanes of `mask` are set, for each lane before it.
  Exprs countSet(mlir::Value mask) const {
    // As a number, true is -1.
    Exprs counts = {AffineExpr::constant(0)};
    for (int64_t lane = 0; lane + 1 < count; ++lane)
      counts.push_back(
          AffineExpr::value(builder.index(counts.back() - AffineExpr::value(laneOf(mask, lane)))));
    return counts;
  }

  /// The lanes of `vector`, where a loop can reach them.
  Buffer spill(mlir::Value vector) const {
    auto type = mlir::RankedTensorType::get(
        {count}, mlir::cast<mlir::VectorType>(vector.getType()).getElementType());
    Buffer buffer = allocate(builder, type, AffineExpr::constant(count));
    for (int64_t lane = 0; lane < count; ++lane)
      store(builder, buffer, AffineExpr::constant(lane), laneOf(vector, lane));
    return buffer;
  }

  mlir::OperandRange vectors;
  const int64_t count;

private:
  Builder &builder;
  Buffer base;
  Exprs first;
};

void lowerGather(Builder &builder, Operation *op) {
  Lanewise access(builder, op, bufferOf(builder, op->getOperand(0)));
  access.emitLoads(op->getResult(0), access.vectors[1], [&](int64_t lane) {
    return AffineExpr::value(access.laneOf(access.vectors[0], lane));
  });
}

void lowerExpandLoad(Builder &builder, Operation *op) {
  Lanewise access(builder, op, bufferOf(builder, op->getOperand(0)));
  Exprs counts = access.countSet(access.vectors[0]);
  access.emitLoads(op->getResult(0), access.vectors[0], [&](int64_t lane) { return counts[lane]; });
}

/// Two lanes with one address are undefined, as a race is.
void lowerScatter(Builder &builder, Operation *op) {
  Buffer base = take(builder, op->getOpOperand(0));
  Lanewise access(builder, op, base);
  Buffer distances = access.spill(access.vectors[0]), mask = access.spill(access.vectors[1]);
  Buffer values = access.spill(access.vectors[2]);
  emitParallel(builder, AffineExpr::constant(access.count), [&](ExprsRef lane) {
    builder.emitIf(load(builder, mask, lane), [&] {
      Exprs place = access.locate(AffineExpr::value(load(builder, distances, lane)));
      store(builder, base, place, load(builder, values, lane));
    });
  });
  if (op->getNumResults() > 0)
    give(builder, op->getResult(0), base);
}

void lowerCompressStore(Builder &builder, Operation *op) {
  Buffer base = bufferOf(builder, op->getOperand(0));
  Lanewise access(builder, op, base);
  Exprs counts = access.countSet(access.vectors[0]);
  for (int64_t lane = 0; lane < access.count; ++lane)
    builder.emitIf(access.laneOf(access.vectors[0], lane), [&] {
      Exprs place = access.locate(counts[lane]);
      store(builder, base, place, access.laneOf(access.vectors[1], lane));
    });
}

} // namespace

void addGatherRules(Rules &rules) {
  rules.addTyped("vector.gather", lowerGather);
  rules.addTyped("vector.scatter", lowerScatter);
  rules.addTyped("vector.expandload", lowerExpandLoad);
  rules.addTyped("vector.compressstore", lowerCompressStore);
}

} // namespace nestfuzz::semantics
