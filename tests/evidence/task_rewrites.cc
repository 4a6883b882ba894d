// Rewrites of tasks and barriers.
#include "tests/evidence/rewrites.h"

#include "mlir/Dialect/Async/IR/Async.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;

namespace nestfuzz::evidence {
namespace {

/// Repeats `op` after `place`. The wrong version moves it there.
void repeatAfter(Operation *op, Operation *place, bool isWrong) {
  OpBuilder builder(op->getContext());
  builder.setInsertionPointAfter(place);
  builder.clone(*op);
  if (isWrong)
    op->erase();
}

void mergeBarriers(Operation *op, bool isWrong) {
  if (!isa<gpu::BarrierOp>(op))
    return;
  bool followsBarrier = isa_and_nonnull<gpu::BarrierOp>(op->getPrevNode());
  if (isWrong || followsBarrier)
    op->erase();
  else
    repeatAfter(op, op, false);
}

void sinkBarrier(Operation *op, bool isWrong) {
  if (!isa<gpu::BarrierOp>(op))
    return;
  for (Operation *later = op; later; later = later->getNextNode())
    if (isa<memref::LoadOp>(later))
      return repeatAfter(op, later, isWrong);
}

void sinkAwait(Operation *op, bool isWrong) {
  if (isa<async::AwaitOp, async::AwaitAllOp>(op) && op->getNumResults() == 0)
    repeatAfter(op, op->getBlock()->back().getPrevNode(), isWrong);
}

void awaitDependencies(Operation *op, bool isWrong) {
  auto task = dyn_cast<async::ExecuteOp>(op);
  if (!task)
    return;
  for (Value token : task.getDependencies())
    if (!isWrong)
      OpBuilder(op).create<async::AwaitOp>(op->getLoc(), token);
  task.getDependenciesMutable().clear();
}

void awaitMember(Operation *op, bool isWrong) {
  auto joining = dyn_cast<async::AddToGroupOp>(op);
  if (!joining || !op->use_empty())
    return;
  if (isWrong)
    return op->erase();
  OpBuilder(op).create<async::AwaitOp>(op->getLoc(), joining.getOperand());
}

constexpr const char *kLaunches = "gpu-eliminate-barriers", *kTasks = "gpu-async-region";

constexpr Rewrite kRewrites[] = {
    {"barrier-dropped", mergeBarriers, kLaunches},
    {"barrier-below-load", sinkBarrier, kLaunches},
    {"await-sunk", sinkAwait, kTasks},
    {"task-dependency-dropped", awaitDependencies, kTasks},
    {"group-member-dropped", awaitMember, kTasks},
};

} // namespace

ArrayRef<Rewrite> taskRewrites() { return kRewrites; }

} // namespace nestfuzz::evidence
