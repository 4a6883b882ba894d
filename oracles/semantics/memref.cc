// The memref ops that allocate, access and move memory.
#include "oracles/semantics/builder.h"
#include "oracles/semantics/types.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"

namespace nestfuzz::semantics {
namespace {

namespace memref = mlir::memref;

template <typename Op, kernel::Flags flags>
void lowerAlloc(Builder &builder, Op op) {
  emitAlloc(builder, op, op.getDynamicSizes()).flags = flags;
}

void lowerLoad(Builder &builder, memref::LoadOp op) {
  ValueId source = builder.value(op.getMemRef());
  builder.addExprs(builder.emit(Opcode::Load, source, builder.value(op.getResult())),
                   op.getIndices());
}

void lowerStore(Builder &builder, memref::StoreOp op) {
  builder.addExprs(builder.emit(Opcode::Store, builder.values({op.getMemRef(), op.getValue()})),
                   op.getIndices());
}

void lowerGetGlobal(Builder &builder, memref::GetGlobalOp op) {
  auto global = mlir::cast<memref::GlobalOp>(builder.lookUp(op, op.getNameAttr()));
  int64_t index = builder.globalIndex(global, [&] {
    kernel::Global described{.name = op.getName().str(), .type = builder.typeOf(op.getType())};
    if (!global.getConstant())
      return described;
    described.isConstant = described.keepsInitialValue = true;
    auto cells = lanesOf(global.getInitialValueAttr(), /*keepSplat=*/true);
    if (cells && op.getType().getLayout().isIdentity())
      described.initialCells = std::move(*cells);
    else
      builder.unsupported("a constant global without plain contents");
    return described;
  });
  builder.emitLike(Opcode::Global, op).ints = {index};
}

void lowerDmaStart(Builder &builder, memref::DmaStartOp op) {
  if (!isStrided(op.getSrcMemRef().getType()) || !isStrided(op.getDstMemRef().getType()))
    return builder.unsupported("a layout that is not strided");
  Instruction &dma = builder.emit(
      Opcode::DmaStart, builder.values({op.getSrcMemRef(), op.getDstMemRef(), op.getTagMemRef()}));
  dma.ints = {op.getSrcMemRefRank(), op.getDstMemRefRank(), op.getTagMemRefRank()};
  builder.addExprs(dma, op.getSrcIndices());
  builder.addExprs(dma, op.getDstIndices());
  builder.addExprs(dma, op.getTagIndices());
  dma.exprs.push_back(builder.expr(op.getNumElements()));
  if (op.isStrided())
    builder.addExprs(dma, mlir::ValueRange{op.getStride(), op.getNumElementsPerStride()});
}

void lowerDmaWait(Builder &builder, memref::DmaWaitOp op) {
  Instruction &wait = builder.emit(Opcode::DmaWait, builder.value(op.getTagMemRef()));
  wait.ints = {op.getTagMemRefRank()};
  builder.addExprs(wait, op.getTagIndices());
  wait.exprs.push_back(builder.expr(op.getNumElements()));
}

} // namespace

Instruction &emitAlloc(Builder &builder, mlir::Operation *op, mlir::ValueRange dynamicSizes,
                       mlir::ValueRange tokens) {
  kernel::Type type = builder.typeOf(op->getResult(0).getType());
  if (type.offset == kernel::kDynamic || llvm::is_contained(type.strides, kernel::kDynamic))
    builder.unsupported("a layout with symbols");
  ValueIds operands = builder.values(tokens);
  Instruction &alloc = builder.emit(Opcode::Alloc, operands, builder.values(op->getResults()));
  auto next = dynamicSizes.begin();
  for (int64_t size : type.shape)
    alloc.exprs.push_back(size == kernel::kDynamic ? builder.expr(*next++)
                                                   : AffineExpr::constant(size));
  return alloc;
}

void addMemRefRules(Rules &rules) {
  rules.add(lowerAlloc<memref::AllocOp, 0>);
  rules.add(lowerAlloc<memref::AllocaOp, kernel::kStack>);
  rules.add(lowerLoad);
  rules.add(lowerStore);
  rules.add(lowerGetGlobal);
  rules.add(lowerDmaStart);
  rules.add(lowerDmaWait);
  rules.add("memref.dealloc", Opcode::Free);
  rules.add("memref.copy", Opcode::Copy);
  rules.ignore("memref.prefetch");
}

} // namespace nestfuzz::semantics
