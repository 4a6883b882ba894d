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
  assumeAligned(builder, op, op.getMemRef(), op.getIndices());
  ValueId source = builder.value(op.getMemRef());
  builder.addExprs(builder.emit(Opcode::Load, source, builder.value(op.getResult())),
                   op.getIndices());
}

void lowerStore(Builder &builder, memref::StoreOp op) {
  assumeAligned(builder, op, op.getMemRef(), op.getIndices());
  builder.addExprs(builder.emit(Opcode::Store, builder.values({op.getMemRef(), op.getValue()})),
                   op.getIndices());
}

void lowerRealloc(Builder &builder, memref::ReallocOp op) {
  emitAlloc(builder, op, op->getOperands().drop_front());
  ValueId kept = builder.temporary(mlir::IndexType::get(builder.context));
  llvm::SmallVector<AffineExpr, 0> sizes = {fieldOf(builder, op.getSource(), kernel::Field::Size),
                                            fieldOf(builder, op.getResult(), kernel::Field::Size)};
  builder.emit(Opcode::AffineMin, {}, kept).exprs = std::move(sizes);
  ValueIds starts;
  for (ValueId whole : builder.values({op.getSource(), op.getResult()})) {
    starts.push_back(builder.temporary(op.getType().clone({kernel::kDynamic})));
    Instruction &start = builder.emit(Opcode::Subview, whole, starts.back());
    start.exprs = {AffineExpr::constant(0), AffineExpr::value(kept), AffineExpr::constant(1)};
    start.ints = {0};
  }
  builder.emit(Opcode::Copy, starts);
  builder.emit(Opcode::Free, builder.value(op.getSource()));
}

/// The one `memref.view` through which all of an allocation of bytes is used, if there is one. No
/// byte is then seen as two types, so the view is an allocation of its own.
memref::ViewOp soleViewOf(mlir::Value bytes) {
  if (!mlir::isa_and_nonnull<memref::AllocOp, memref::AllocaOp>(bytes.getDefiningOp()))
    return nullptr;
  auto others =
      llvm::make_filter_range(bytes.getUsers(), std::not_fn(llvm::IsaPred<memref::DeallocOp>));
  auto view =
      llvm::hasSingleElement(others) ? mlir::dyn_cast<memref::ViewOp>(*others.begin()) : nullptr;
  auto isInOrder = [&](mlir::Operation *user) {
    return user->getBlock() == bytes.getParentBlock() && !user->isBeforeInBlock(view);
  };
  return view && view->getBlock() == bytes.getParentBlock() &&
                 llvm::all_of(bytes.getUsers(), isInOrder)
             ? view
             : nullptr;
}

void lowerView(Builder &builder, memref::ViewOp op) {
  if (!soleViewOf(op.getSource()))
    return builder.unsupported("bytes that are not a new allocation's, or have another use");
  bool isOnStack = op.getSource().getDefiningOp<memref::AllocaOp>();
  Instruction &alloc = emitAlloc(builder, op, op.getSizes());
  alloc.flags = isOnStack ? kernel::kStack : 0;
  AffineExpr length = AffineExpr::constant(builder.typeOf(op.getType()).elementBytes());
  for (const AffineExpr &size : alloc.exprs)
    length = length * size;
  AffineExpr shift = builder.expr(op.getByteShift());
  Constraints fits;
  fits.addNotNegative(shift);
  fits.addNotNegative(fieldOf(builder, op.getSource(), kernel::Field::Size) - shift - length);
  builder.emitAssumption(fits);
}

void lowerDealloc(Builder &builder, memref::DeallocOp op) {
  builder.emitLike(Opcode::Free, op);
  if (memref::ViewOp view = soleViewOf(op.getMemref()))
    builder.emit(Opcode::Free, builder.value(view));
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
  if (auto alignment = mlir::dyn_cast_or_null<mlir::IntegerAttr>(
          op->getInherentAttr("alignment").value_or(nullptr)))
    alloc.ints = {alignment.getInt()};
  auto next = dynamicSizes.begin();
  for (int64_t size : type.shape)
    alloc.exprs.push_back(size == kernel::kDynamic ? builder.expr(*next++)
                                                   : AffineExpr::constant(size));
  return alloc;
}

void assumeAligned(Builder &builder, mlir::Operation *access, mlir::Value memref,
                   mlir::ValueRange subscripts) {
  auto alignment = mlir::dyn_cast_or_null<mlir::IntegerAttr>(
      access->getInherentAttr("alignment").value_or(nullptr));
  if (!alignment || alignment.getInt() == 0)
    return;
  if (!isStrided(memref.getType()))
    return builder.unsupported("an alignment in a layout that is not strided");
  AffineExpr element = fieldOf(builder, memref, kernel::Field::Offset);
  for (auto [dimension, subscript] : llvm::enumerate(subscripts))
    element = element +
              fieldOf(builder, memref, kernel::Field::Stride, dimension) * builder.expr(subscript);
  AffineExpr address =
      fieldOf(builder, memref, kernel::Field::Address) +
      element * AffineExpr::constant(builder.typeOf(memref.getType()).elementBytes());
  Constraints isAligned;
  isAligned.addZero(
      AffineExpr::binary(AffineKind::Mod, address, AffineExpr::constant(alignment.getInt())));
  builder.emitAssumption(isAligned);
}

void addMemRefRules(Rules &rules) {
  rules.add(lowerAlloc<memref::AllocOp, 0>);
  rules.add(lowerAlloc<memref::AllocaOp, kernel::kStack>);
  rules.add(lowerLoad);
  rules.add(lowerStore);
  rules.add(lowerRealloc);
  rules.add(lowerDmaStart);
  rules.add(lowerDmaWait);
  rules.add(lowerView);
  rules.add(lowerDealloc);
  rules.add("memref.copy", Opcode::Copy);
  rules.ignore("memref.prefetch");
}

} // namespace nestfuzz::semantics
