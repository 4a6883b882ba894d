#include "oracles/semantics/combiners.h"
#include "oracles/semantics/shaped.h"
#include "oracles/semantics/types.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/IR/IntegerSet.h"

#include <cmath>

namespace nestfuzz::semantics {
namespace {

using namespace mlir::affine;

void lowerFor(Builder &builder, AffineForOp op) {
  if (op.getLowerBoundMap().getNumResults() == 0 || op.getUpperBoundMap().getNumResults() == 0)
    return builder.unsupported("a bound with no expression");
  emitCarryingLoop(builder, op, op.getInitsMutable(), [&](Instruction &loop) {
    loop.flags = kernel::kAffine;
    loop.exprs.reserve(3);
    builder.addExprs(loop, op.getLowerBoundMap(), op.getLowerBoundOperands());
    loop.ints = {op.getLowerBoundMap().getNumResults(), op.getUpperBoundMap().getNumResults()};
    builder.addExprs(loop, op.getUpperBoundMap(), op.getUpperBoundOperands());
    loop.exprs.push_back(AffineExpr::constant(op.getStepAsInt()));
  });
}

void lowerParallel(Builder &builder, AffineParallelOp op) {
  ValueIds neutrals;
  llvm::SmallVector<kernel::Reduction> reductions;
  for (auto [attribute, type] : llvm::zip(op.getReductions(), op.getResultTypes())) {
    llvm::StringRef kind = mlir::arith::stringifyAtomicRMWKind(
        static_cast<mlir::arith::AtomicRMWKind>(mlir::cast<mlir::IntegerAttr>(attribute).getInt()));
    kernel::Type lanes = builder.typeOf(type);
    std::optional<Combiner> reduction = combinerOf(kind, lanes.scalar);
    if (!reduction || lanes.kind != kernel::TypeKind::Lanes)
      return builder.unsupported("the reduction " + kind);
    reductions.push_back({reduction->op});
    neutrals.push_back(
        builder.emitConstant(type, llvm::SmallVector<int64_t>(lanes.lanes, reduction->neutral)));
  }
  Instruction &loop = builder.emit(Opcode::Parallel, neutrals, builder.values(op.getResults()));
  loop.flags = kernel::kAffine;
  loop.reductions.assign(reductions.begin(), reductions.end());
  for (auto [dimension, step] : llvm::enumerate(op.getSteps())) {
    mlir::AffineMap lower = op.getLowerBoundMap(dimension);
    mlir::AffineMap upper = op.getUpperBoundMap(dimension);
    if (lower.getNumResults() == 0 || upper.getNumResults() == 0)
      return builder.unsupported("a bound with no expression");
    builder.addExprs(loop, lower, op.getLowerBoundsOperands());
    builder.addExprs(loop, upper, op.getUpperBoundsOperands());
    loop.exprs.push_back(AffineExpr::constant(step));
    loop.ints.append({lower.getNumResults(), upper.getNumResults()});
  }
  builder.addRegion(loop, op.getRegion());
}

void lowerIf(Builder &builder, AffineIfOp op) {
  ValueId holds = builder.temporary(mlir::IntegerType::get(op.getContext(), 1));
  Instruction &test = builder.emit(Opcode::AffineTest, {}, holds);
  mlir::IntegerSet set = op.getIntegerSet();
  for (auto [constraint, isEquality] : llvm::zip(set.getConstraints(), set.getEqFlags())) {
    test.exprs.push_back(builder.expr(constraint, set.getNumDims(), op.getOperands()));
    test.ints.push_back(isEquality ? 1 : 0);
  }
  Instruction &branch = builder.emit(Opcode::If, holds, builder.values(op.getResults()));
  builder.addRegion(branch, op.getThenRegion());
  builder.addRegion(branch, op.getElseRegion());
}

template <typename Op, Opcode opcode>
void lowerMap(Builder &builder, Op op) {
  if (op.getMap().getNumResults() == 0)
    return builder.unsupported("a map with no result");
  builder.addExprs(builder.emit(opcode, {}, builder.value(op.getResult())), op.getMap(),
                   op->getOperands());
}

/// Any address will do, but computing it may divide by zero.
void lowerPrefetch(Builder &builder, AffinePrefetchOp op) {
  if (op.getMap().getNumResults() == 0)
    return;
  ValueId unused = builder.temporary(mlir::IndexType::get(builder.context));
  builder.addExprs(builder.emit(Opcode::AffineMin, {}, unused), op.getMap(), op.getMapOperands());
}

template <typename Op>
void addSubscripts(Builder &builder, Op op, Instruction &access) {
  access.flags = kernel::kAffine;
  builder.addExprs(access, op.getMap(), op.getMapOperands());
}

void lowerLoad(Builder &builder, AffineLoadOp op) {
  ValueId memref = builder.value(op.getMemRef());
  addSubscripts(builder, op, builder.emit(Opcode::Load, memref, builder.value(op.getResult())));
}

void lowerStore(Builder &builder, AffineStoreOp op) {
  addSubscripts(builder, op,
                builder.emit(Opcode::Store, builder.values({op.getMemRef(), op.getValue()})));
}

void lowerVectorLoad(Builder &builder, AffineVectorLoadOp op) {
  addSubscripts(builder, op,
                emitContiguousAccess(builder, Opcode::VectorLoad, op.getMemRef(), op.getResult()));
}

void lowerVectorStore(Builder &builder, AffineVectorStoreOp op) {
  addSubscripts(builder, op,
                emitContiguousAccess(builder, Opcode::VectorStore, op.getMemRef(), op.getValue()));
}

void lowerDmaStart(Builder &builder, AffineDmaStartOp op) {
  if (!isStrided(op.getSrcMemRefType()) || !isStrided(op.getDstMemRefType()))
    return builder.unsupported("a layout that is not strided");
  Instruction &dma = builder.emit(
      Opcode::DmaStart, builder.values({op.getSrcMemRef(), op.getDstMemRef(), op.getTagMemRef()}));
  dma.ints = {op.getSrcMemRefRank(), op.getDstMemRefRank(), op.getTagMemRefRank()};
  builder.addExprs(dma, op.getSrcMap(), op.getSrcIndices());
  builder.addExprs(dma, op.getDstMap(), op.getDstIndices());
  builder.addExprs(dma, op.getTagMap(), op.getTagIndices());
  dma.exprs.push_back(builder.expr(op.getNumElements()));
  if (op.isStrided())
    builder.addExprs(dma, mlir::ValueRange{op.getStride(), op.getNumElementsPerStride()});
  // MLIR's verifier does not hold these maps against the ranks.
  if (op.getSrcMap().getNumResults() != op.getSrcMemRefRank() ||
      op.getDstMap().getNumResults() != op.getDstMemRefRank() ||
      op.getTagMap().getNumResults() != op.getTagMemRefRank())
    builder.unsupported("subscripts that do not match the rank");
}

void lowerDmaWait(Builder &builder, AffineDmaWaitOp op) {
  Instruction &wait = builder.emit(Opcode::DmaWait, builder.value(op.getTagMemRef()));
  wait.ints = {op.getTagMemRefRank()};
  builder.addExprs(wait, op.getTagMap(), op.getTagIndices());
  wait.exprs.push_back(builder.expr(op.getNumElements()));
  if (op.getTagMap().getNumResults() != op.getTagMemRefRank())
    builder.unsupported("subscripts that do not match the rank");
}

} // namespace

void addAffineRules(Rules &rules) {
  rules.add(lowerFor);
  rules.add(lowerParallel);
  rules.add(lowerIf);
  rules.add(lowerMap<AffineApplyOp, Opcode::AffineMin>);
  rules.add(lowerMap<AffineMinOp, Opcode::AffineMin>);
  rules.add(lowerMap<AffineMaxOp, Opcode::AffineMax>);
  rules.add(lowerLoad);
  rules.add(lowerStore);
  rules.add(lowerVectorLoad);
  rules.add(lowerVectorStore);
  rules.add(lowerDmaStart);
  rules.add(lowerDmaWait);
  rules.byName["affine.yield"] = lowerYield;
  rules.add(lowerPrefetch);
}

} // namespace nestfuzz::semantics
