// Rewrites of DMAs, gpu tokens and OpenACC queues.
#include "tests/evidence/rewrites.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/OpenACC/OpenACC.h"

using namespace mlir;
using namespace mlir::affine;

namespace nestfuzz::evidence {
namespace {

enum class Lowering : uint8_t { None, DropsWait, SwapsStride, DropsStride };

void lowerDma(Operation *op, Lowering flaw) {
  if (!isa<AffineDmaStartOp, AffineDmaWaitOp>(op))
    return;
  OpBuilder builder(op);
  auto indices = [&](AffineMap map, ValueRange operands) {
    SmallVector<Value> values;
    for (unsigned k = 0; k < map.getNumResults(); ++k)
      values.push_back(builder.create<AffineApplyOp>(op->getLoc(), map.getSubMap(k), operands));
    return values;
  };
  if (auto start = dyn_cast<AffineDmaStartOp>(op)) {
    Value stride = start.getStride(), perStride = start.getNumElementsPerStride();
    if (flaw == Lowering::SwapsStride)
      std::swap(stride, perStride);
    if (flaw == Lowering::DropsStride)
      stride = perStride = nullptr;
    builder.create<memref::DmaStartOp>(
        op->getLoc(), start.getSrcMemRef(), indices(start.getSrcMap(), start.getSrcIndices()),
        start.getDstMemRef(), indices(start.getDstMap(), start.getDstIndices()),
        start.getNumElements(), start.getTagMemRef(),
        indices(start.getTagMap(), start.getTagIndices()), stride, perStride);
  } else if (auto wait = cast<AffineDmaWaitOp>(op); flaw != Lowering::DropsWait) {
    builder.create<memref::DmaWaitOp>(op->getLoc(), wait.getTagMemRef(),
                                      indices(wait.getTagMap(), wait.getTagIndices()),
                                      wait.getNumElements());
  }
  op->erase();
}

/// Whether a DMA on the tag of `wait` writes to the memory space of `load`.
bool mayFeed(AffineDmaWaitOp wait, AffineLoadOp load) {
  return llvm::any_of(wait.getTagMemRef().getUsers(), [&](Operation *user) {
    auto start = dyn_cast<AffineDmaStartOp>(user);
    return isa<memref::DmaStartOp>(user) ||
           (start && start.getDstMemorySpace() == load.getMemRefType().getMemorySpaceAsInt());
  });
}

void sinkDmaWait(Operation *op, bool isWrong) {
  auto wait = dyn_cast<AffineDmaWaitOp>(op);
  auto mayPass = [&](Operation *next) {
    auto load = dyn_cast<AffineLoadOp>(next);
    return load ? isWrong || !mayFeed(wait, load)
                : isa_and_present<arith::ArithDialect>(next->getDialect());
  };
  while (wait && mayPass(op->getNextNode()))
    op->moveAfter(op->getNextNode());
}

void joinTokens(Operation *op, bool isWrong) {
  auto async = dyn_cast<gpu::AsyncOpInterface>(op);
  if (!async || !async.getAsyncToken() || async.getAsyncDependencies().empty())
    return;
  SmallVector<Value> tokens(async.getAsyncDependencies());
  auto join = OpBuilder(op).create<gpu::WaitOp>(op->getLoc(), tokens[0].getType(),
                                                ValueRange(tokens).drop_front(isWrong));
  for (Value token : tokens)
    op->replaceUsesOfWith(token, join.getAsyncToken());
}

void splitGpuWait(Operation *op, bool isWrong) {
  auto wait = dyn_cast<gpu::WaitOp>(op);
  if (!wait || wait.getAsyncToken())
    return;
  for (Value token : wait.getAsyncDependencies())
    OpBuilder(op).create<gpu::WaitOp>(op->getLoc(), isWrong ? token.getType() : Type(), token);
  op->erase();
}

void lowerBlockingMemcpy(Operation *op, bool isWrong) {
  auto copy = dyn_cast<gpu::MemcpyOp>(op);
  if (!copy || copy.getAsyncToken())
    return;
  OpBuilder builder(op);
  builder.create<gpu::WaitOp>(op->getLoc(), Type(), copy.getAsyncDependencies());
  builder.create<memref::CopyOp>(op->getLoc(), isWrong ? copy.getDst() : copy.getSrc(),
                                 isWrong ? copy.getSrc() : copy.getDst());
  op->erase();
}

void awaitAnotherQueue(Operation *op, bool isWrong) {
  auto wait = dyn_cast<acc::WaitOp>(op);
  if (!wait || wait.getWaitOperands().empty())
    return;
  Value queue = wait.getWaitOperands().front();
  Value other = OpBuilder(op).create<arith::AddIOp>(op->getLoc(), queue, queue);
  if (isWrong)
    wait.getWaitOperandsMutable().erase(0);
  wait.getWaitOperandsMutable().append(other);
}

void routeThroughDefaultQueue(Operation *op, bool isWrong) {
  auto wait = dyn_cast<acc::WaitOp>(op);
  if (!wait || wait.getAsync() || wait.getAsyncOperand())
    return;
  cast<acc::WaitOp>(OpBuilder(op).clone(*op)).setAsync(true);
  if (isWrong)
    op->erase();
}

constexpr Rewrite kRewrites[] = {
    {"dma-wait-dropped", withFlaw<lowerDma, Lowering::DropsWait>},
    {"dma-stride-swapped", withFlaw<lowerDma, Lowering::SwapsStride>},
    {"dma-stride-dropped", withFlaw<lowerDma, Lowering::DropsStride>},
    {"dma-wait-below-load", sinkDmaWait},
    {"gpu-token-dropped", joinTokens},
    {"gpu-wait-made-async", splitGpuWait},
    {"gpu-memcpy-reversed", lowerBlockingMemcpy},
    {"acc-wrong-queue", awaitAnotherQueue},
    {"acc-wait-made-async", routeThroughDefaultQueue},
};

} // namespace

ArrayRef<Rewrite> transferRewrites() { return kRewrites; }

} // namespace nestfuzz::evidence
