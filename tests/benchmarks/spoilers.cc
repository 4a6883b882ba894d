#include "tests/benchmarks/spoilers.h"

#include "harness/cause/facts/survey.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Interfaces/DestinationStyleOpInterface.h"

namespace nestfuzz::planted {
namespace {

using cause::isNamed;
using mlir::Operation;
using mlir::affine::AffineForOp;

bool isInLoop(Operation *op) { return op->getParentOfType<mlir::LoopLikeOpInterface>() != nullptr; }

} // namespace

bool drop(Operation *op) {
  if (!op->use_empty())
    return false;
  op->erase();
  return true;
}

bool dropInLoop(Operation *op) { return isInLoop(op) && drop(op); }

bool dropAboveLoop(Operation *op) { return llvm::isa<AffineForOp>(op->getNextNode()) && drop(op); }

bool repeat(Operation *op) {
  mlir::OpBuilder(op).clone(*op);
  return true;
}

bool swapOperands(Operation *op) {
  mlir::Value first = op->getOperand(0);
  op->setOperand(0, op->getOperand(1));
  op->setOperand(1, first);
  return true;
}

bool endEarly(Operation *op) {
  auto loop = llvm::cast<AffineForOp>(op);
  if (!loop.hasConstantUpperBound() || loop.getConstantUpperBound() < 4)
    return false;
  loop.setConstantUpperBound(loop.getConstantUpperBound() - 1);
  return true;
}

bool lengthenStep(Operation *op) {
  auto loop = llvm::cast<AffineForOp>(op);
  if (loop.getStepAsInt() == 1)
    return false;
  loop.setStep(loop.getStepAsInt() + 1);
  return true;
}

bool shiftMap(Operation *op) {
  mlir::AffineMap map = op->getAttrOfType<mlir::AffineMapAttr>("map").getValue();
  llvm::SmallVector<mlir::AffineExpr> results(map.getResults());
  if (results.empty() || llvm::isa<mlir::AffineConstantExpr>(results.back()))
    return false;
  results.back() = results.back() + 1;
  op->setAttr("map", mlir::AffineMapAttr::get(mlir::AffineMap::get(
                         map.getNumDims(), map.getNumSymbols(), results, op->getContext())));
  return true;
}

bool swapBranches(Operation *op) {
  if (op->getRegion(1).empty())
    return false;
  mlir::Region held;
  held.takeBody(op->getRegion(0));
  op->getRegion(0).takeBody(op->getRegion(1));
  op->getRegion(1).takeBody(held);
  return true;
}

bool forgetCarriedValue(Operation *op) {
  auto loop = llvm::cast<mlir::LoopLikeOpInterface>(op);
  if (loop.getInits().empty())
    return false;
  mlir::Value(loop.getRegionIterArgs().front()).replaceAllUsesWith(loop.getInits().front());
  return true;
}

bool sinkStore(Operation *op) {
  for (Operation *later = op->getNextNode(); later; later = later->getNextNode()) {
    if (isNamed(later, "affine.load,memref.load") && later->getOperand(0) == op->getOperand(1)) {
      op->moveAfter(later);
      return true;
    }
  }
  return false;
}

bool useBeforeDefinition(Operation *op) {
  Operation *maker = op->getOperand(0).getDefiningOp();
  if (!maker || !isInLoop(maker))
    return false;
  op->moveBefore(maker);
  return true;
}

bool precedeOperand(Operation *op) {
  Operation *maker = op->getNumOperands() > 0 ? op->getOperand(0).getDefiningOp() : nullptr;
  if (!maker || maker->getBlock() != op->getBlock())
    return false;
  op->moveBefore(maker);
  return true;
}

bool dropLastIteration(Operation *op) {
  unsigned position =
      llvm::isa<mlir::scf::ForOp>(op) ? 1 : llvm::cast<mlir::scf::ParallelOp>(op).getNumLoops();
  mlir::OpOperand &upper = op->getOpOperand(position);
  upper.set(mlir::OpBuilder(op).create<mlir::arith::SubIOp>(op->getLoc(), upper.get(),
                                                            op->getOperand(2 * position)));
  return true;
}

bool keepDestination(Operation *op) {
  auto update = llvm::dyn_cast<mlir::DestinationStyleOpInterface>(op);
  if (!update || op->getNumResults() == 0)
    return false;
  op->replaceAllUsesWith(update.getDpsInits());
  return drop(op);
}

bool keepFirstOperand(Operation *op) {
  if (op->getOperand(0).getType() != op->getResult(0).getType())
    return false;
  op->getResult(0).replaceAllUsesWith(op->getOperand(0));
  return true;
}

bool followDefinition(Operation *op) {
  Operation *maker = op->getOperand(0).getDefiningOp();
  if (!maker || maker->getBlock() != op->getBlock() || maker->getNextNode() == op)
    return false;
  op->moveAfter(maker);
  return true;
}

} // namespace nestfuzz::planted
