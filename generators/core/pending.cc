#include "generators/core/pending.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/OpenACC/OpenACC.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;

namespace nestfuzz::generators {
namespace {

/// The queue of an asynchronous data directive; nothing if `op` is none, or blocks.
std::optional<Value> queueOf(Operation *op) {
  auto either = [](Value queue, bool isDefault) {
    return queue || isDefault ? std::optional(queue) : std::nullopt;
  };
  if (auto update = dyn_cast<acc::UpdateOp>(op))
    return either(update.getAsyncValue(), update.hasAsyncOnly());
  if (auto enter = dyn_cast<acc::EnterDataOp>(op))
    return either(enter.getAsyncOperand(), enter.getAsync());
  if (auto exit = dyn_cast<acc::ExitDataOp>(op))
    return either(exit.getAsyncOperand(), exit.getAsync());
  return std::nullopt;
}

bool covers(acc::WaitOp wait, const Transfer &transfer) {
  auto isItsQueue = [&](Value queue) { return isSameQueue(queue, transfer.handle); };
  return transfer.engine == Engine::Acc && !transfer.finishedIn &&
         (!wait.getIfCond() || matchPattern(wait.getIfCond(), m_One())) &&
         (wait.getWaitOperands().empty() || llvm::any_of(wait.getWaitOperands(), isItsQueue));
}

} // namespace

bool isSameQueue(Value a, Value b) {
  APInt x, y;
  return a == b || (a && b && matchPattern(a, m_ConstantInt(&x)) &&
                    matchPattern(b, m_ConstantInt(&y)) && APInt::isSameValue(x, y));
}

void Pending::learn(Operation *op, function_ref<Roots(Value)> rootsOf) {
  Dialect *dialect = op->getDialect();
  if (isa_and_present<gpu::GPUDialect>(dialect))
    learnGpu(op, rootsOf);
  else if (isa_and_present<acc::OpenACCDialect>(dialect))
    learnAcc(op, rootsOf);
  else
    learnDma(op, rootsOf);
  llvm::erase_if(transfers, [](const Transfer &t) { return t.finishedIn == t.block; });
}

void Pending::learnDma(Operation *op, function_ref<Roots(Value)> rootsOf) {
  auto start = [&](auto dma) {
    transfers.push_back({op, Engine::Dma, dma.getTagMemRef(), rootsOf(dma.getSrcMemRef()),
                         rootsOf(dma.getDstMemRef()), op->getBlock()});
  };
  if (auto affineDma = dyn_cast<affine::AffineDmaStartOp>(op))
    start(affineDma);
  else if (auto memrefDma = dyn_cast<memref::DmaStartOp>(op))
    start(memrefDma);
  else if (isa<affine::AffineDmaWaitOp, memref::DmaWaitOp>(op))
    // A DMA is waited for exactly once, so even a nested wait ends it for good.
    llvm::erase_if(transfers, [&](const Transfer &t) { return t.handle == op->getOperand(0); });
}

void Pending::learnGpu(Operation *op, function_ref<Roots(Value)> rootsOf) {
  auto async = dyn_cast<gpu::AsyncOpInterface>(op);
  if (!async)
    return;
  if (!async.getAsyncToken()) {
    for (Value token : async.getAsyncDependencies())
      finishToken(token, op->getBlock());
    return;
  }
  Transfer transfer{op, Engine::Gpu, async.getAsyncToken(), 0, 0, op->getBlock()};
  if (auto copy = dyn_cast<gpu::MemcpyOp>(op)) {
    transfer.reads = rootsOf(copy.getSrc());
    transfer.writes = rootsOf(copy.getDst());
  } else {
    for (ValueRange values : {ValueRange(op->getOperands()), ValueRange(op->getResults())})
      for (Value value : values)
        transfer.writes |= rootsOf(value);
  }
  transfers.push_back(transfer);
}

void Pending::finishToken(Value token, Block *block) {
  for (Transfer &transfer : transfers) {
    if (transfer.handle != token || transfer.finishedIn)
      continue;
    transfer.finishedIn = block;
    if (auto async = dyn_cast<gpu::AsyncOpInterface>(transfer.start))
      for (Value earlier : async.getAsyncDependencies())
        finishToken(earlier, block);
  }
}

void Pending::learnAcc(Operation *op, function_ref<Roots(Value)> rootsOf) {
  if (auto wait = dyn_cast<acc::WaitOp>(op)) {
    for (Transfer &transfer : transfers) {
      if (!covers(wait, transfer))
        continue;
      if (!wait.getAsync() && !wait.getAsyncOperand())
        transfer.finishedIn = op->getBlock();
      else if (transfer.block == op->getBlock())
        transfer.handle = wait.getAsyncOperand();
    }
  } else if (std::optional<Value> queue = queueOf(op)) {
    Transfer transfer{op, Engine::Acc, *queue, 0, 0, op->getBlock()};
    for (Value operand : op->getOperands())
      if (Operation *clause = operand.getDefiningOp(); clause && isa<MemRefType>(operand.getType()))
        (isa<acc::GetDevicePtrOp>(clause) ? transfer.writes : transfer.reads) |=
            rootsOf(clause->getOperand(0));
    transfers.push_back(transfer);
  }
}

void Pending::enter(Block *block) {
  auto loop = dyn_cast<affine::AffineForOp>(block->getParentOp());
  if (!loop)
    return;
  for (auto [initial, carried] : llvm::zip(loop.getInits(), loop.getRegionIterArgs()))
    for (Transfer &transfer : transfers)
      if (transfer.engine == Engine::Gpu && transfer.handle == initial)
        transfer.handle = carried;
}

void Pending::leave(Block *block) {
  llvm::erase_if(transfers, [&](const Transfer &transfer) {
    auto carried = dyn_cast_if_present<BlockArgument>(transfer.handle);
    return transfer.engine == Engine::Gpu && carried && carried.getOwner() == block;
  });
  Operation *parent = block->getParentOp();
  for (Transfer &transfer : transfers) {
    if (transfer.finishedIn == block)
      transfer.finishedIn = nullptr;
    if (transfer.block != block)
      continue;
    transfer.block = parent->getBlock();
    for (auto [yielded, result] : llvm::zip(block->back().getOperands(), parent->getResults()))
      if (transfer.handle == yielded)
        transfer.handle = result;
  }
}

bool Pending::blocks(Roots roots, Use use, std::optional<Engine> follows) const {
  return llvm::any_of(transfers, [&](const Transfer &transfer) {
    return transfer.engine != follows &&
           transfer.conflictsWith(roots, use == Use::Write ? roots : 0);
  });
}

} // namespace nestfuzz::generators
