// Atomic updates. As their lowerings do, they give the element that was there before.
#include "oracles/semantics/combiners.h"
#include "oracles/semantics/shaped.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"

namespace nestfuzz::semantics {
namespace {

namespace memref = mlir::memref;

template <typename Op>
void emitUpdate(Builder &builder, Op op, llvm::function_ref<ValueId(ValueId)> update) {
  Buffer buffer = bufferOf(builder, op.getMemref());
  Exprs subscripts = exprsOf(builder, op.getIndices());
  ValueId old = load(builder, buffer, subscripts, kernel::kAtomic | kernel::kAccumulates);
  store(builder, buffer, subscripts, update(old), kernel::kAtomic);
  builder.bind(op.getResult(), old);
}

void lowerUpdate(Builder &builder, memref::AtomicRMWOp op) {
  llvm::StringRef kind = mlir::arith::stringifyAtomicRMWKind(op.getKind());
  std::optional<Combiner> combiner = combinerOf(kind, builder.typeOf(op.getType()).scalar);
  if (!combiner && kind != "assign")
    return builder.unsupported("the kind " + kind);
  ValueId value = builder.value(op.getValue());
  emitUpdate(builder, op, [&](ValueId old) {
    return combiner ? builder.compute(combiner->op, {old, value}, op.getType()) : value;
  });
}

void lowerGenericUpdate(Builder &builder, memref::GenericAtomicRMWOp op) {
  emitUpdate(builder, op, [&](ValueId old) {
    return builder.emitInline(op->getRegion(0).front(), old).front();
  });
}

} // namespace

void addAtomicRules(Rules &rules) {
  rules.add(lowerUpdate);
  rules.add(lowerGenericUpdate);
}

} // namespace nestfuzz::semantics
