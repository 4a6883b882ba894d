#include "oracles/semantics/builder.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"

namespace nestfuzz::semantics {
namespace {

namespace gpu = mlir::gpu;

template <typename Op>
void emitAsync(Builder &builder, Op op, Opcode opcode, mlir::ValueRange leading) {
  ValueIds operands = builder.values(leading);
  operands.append(builder.values(op.getAsyncDependencies()));
  builder.emit(opcode, operands, builder.values(op->getResults())).flags =
      op.getAsyncToken() ? kernel::kAsync : 0;
}

void lowerAlloc(Builder &builder, gpu::AllocOp op) {
  emitAlloc(builder, op, op.getDynamicSizes(), op.getAsyncDependencies()).flags =
      op.getAsyncToken() ? kernel::kAsync : 0;
}

void lowerDealloc(Builder &builder, gpu::DeallocOp op) {
  emitAsync(builder, op, Opcode::Free, op.getMemref());
}

void lowerMemcpy(Builder &builder, gpu::MemcpyOp op) {
  emitAsync(builder, op, Opcode::Copy, {op.getSrc(), op.getDst()});
}

void lowerMemset(Builder &builder, gpu::MemsetOp op) {
  emitAsync(builder, op, Opcode::Fill, {op.getDst(), op.getValue()});
}

void lowerWait(Builder &builder, gpu::WaitOp op) { emitAsync(builder, op, Opcode::WaitTokens, {}); }

} // namespace

void addGpuRules(Rules &rules) {
  rules.add(lowerAlloc);
  rules.add(lowerDealloc);
  rules.add(lowerMemcpy);
  rules.add(lowerMemset);
  rules.add(lowerWait);
}

} // namespace nestfuzz::semantics
