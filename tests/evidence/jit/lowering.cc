#include "tests/evidence/jit/lowering.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Linalg/Transforms/Transforms.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"

using namespace mlir;

namespace nestfuzz::evidence {
namespace {

// Not arith-expand, which makes the maximum of +0.0 and -0.0 negative.
constexpr const char *kLowering =
    "lower-affine,affine-expand-index-ops,func.func(lower-vector-mask,lower-vector-multi-reduction)"
    ",convert-vector-to-scf,expand-strided-metadata,"
    "lower-affine,convert-scf-to-cf,convert-vector-to-llvm,finalize-memref-to-llvm,"
    "convert-arith-to-llvm,convert-to-llvm,reconcile-unrealized-casts";

/// Without the analysis, which has faults of its own.
constexpr const char *kBufferization = "convert-elementwise-to-linalg,one-shot-bufferize{copy-"
                                       "before-write=true},convert-linalg-to-loops,"
                                       "expand-realloc,bufferization-lower-deallocations,convert-"
                                       "bufferization-to-memref,scf-forall-to-for";

bool runPasses(ModuleOp module, StringRef pipeline) {
  auto passes = PassManager::on<ModuleOp>(module.getContext());
  passes.enableVerifier(false);
  return succeeded(parsePassPipeline(pipeline, passes)) && succeeded(passes.run(module));
}

/// They have no bufferization of their own.
void lowerPacks(ModuleOp module) {
  IRRewriter rewriter(module.getContext());
  module.walk([&](Operation *op) {
#if LLVM_VERSION_MAJOR < 21
    using tensor::PackOp, tensor::UnPackOp;
#else
    using linalg::PackOp, linalg::UnPackOp;
#endif
    if (auto pack = dyn_cast<PackOp>(op))
      (void)linalg::lowerPack(rewriter, pack);
    else if (auto unpack = dyn_cast<UnPackOp>(op))
#if LLVM_VERSION_MAJOR < 20
      (void)linalg::lowerUnPack(rewriter, unpack);
#else
      // The short way is corpus/known/lower_unpack_as_slice.mlir.
      (void)linalg::lowerUnPack(rewriter, unpack, /*lowerUnpadLikeWithExtractSlice=*/false);
#endif
  });
}

/// MLIR defines the remainder of the least integer by -1, and folds it to 0, but its lowering
/// traps. A divisor of 1 gives the same remainders.
void guardRemainder(arith::RemSIOp remainder) {
  OpBuilder builder(remainder);
  Location location = remainder.getLoc();
  Value one = builder.create<arith::ConstantOp>(location, builder.getOneAttr(remainder.getType()));
  Value successor = builder.create<arith::AddIOp>(location, remainder.getRhs(), one);
  Value isMinusOne =
      builder.create<arith::CmpIOp>(location, arith::CmpIPredicate::ult, successor, one);
  remainder.getRhsMutable().assign(
      builder.create<arith::SelectOp>(location, isMinusOne, one, remainder.getRhs()));
}

/// MLIR folds the angle of (0, 0) to NaN, where its machine code and the C library give 0.
void hideFromFolder(math::Atan2Op angle) {
  angle.getContext()->getOrLoadDialect("llvm");
  OperationState freeze(angle.getLoc(), "llvm.freeze", angle.getLhs(), angle.getType());
  angle.getLhsMutable().assign(OpBuilder(angle).create(freeze)->getResult(0));
}

/// A write at constant zeros is taken to replace all of a tensor, even if it is masked or has fewer
/// dimensions: corpus/known/bufferize_partial_transfer.mlir.
void hideStart(vector::TransferWriteOp write) {
  if (write->getNumResults() == 0)
    return;
  OpBuilder builder(isa<vector::MaskOp>(write->getParentOp()) ? write->getParentOp() : write);
  for (OpOperand &index : write.getIndicesMutable())
    index.set(builder.create<arith::OrIOp>(write.getLoc(), index.get(), index.get()));
}

void moveToHeap(memref::AllocaOp stack) {
  Value heap = OpBuilder(stack).create<memref::AllocOp>(
      stack.getLoc(), stack.getType(), stack.getDynamicSizes(), stack.getSymbolOperands(),
      stack.getAlignmentAttr());
  if (isa<memref::AllocaScopeOp>(stack->getParentOp()))
    OpBuilder(&stack->getBlock()->back()).create<memref::DeallocOp>(stack.getLoc(), heap);
  stack.replaceAllUsesWith(heap);
  stack.erase();
}

/// Its lowering cannot cope with the blocks that loops and branches become.
void inlineScope(memref::AllocaScopeOp scope) {
  Block &body = scope.getBodyRegion().front();
  scope->replaceAllUsesWith(body.back().getOperands());
  scope->getBlock()->getOperations().splice(scope->getIterator(), body.getOperations(),
                                            body.begin(), std::prev(body.end()));
  scope.erase();
}

/// MLIR allocates only row-major buffers.
void allocateFlat(memref::AllocOp alloc) {
  MemRefType type = alloc.getType();
  auto layout = dyn_cast<StridedLayoutAttr>(type.getLayout());
  if (!layout || alloc->getNumOperands() > 0)
    return;
  int64_t cells = layout.getOffset() + 1;
  for (auto [size, stride] : llvm::zip(type.getShape(), layout.getStrides()))
    cells += (size - 1) * stride;
  OpBuilder builder(alloc);
  Value flat = builder.create<memref::AllocOp>(
      alloc.getLoc(), MemRefType::get(cells, type.getElementType()), alloc.getAlignmentAttr());
  alloc.replaceAllUsesWith(
      builder
          .create<memref::ReinterpretCastOp>(alloc.getLoc(), type, flat, layout.getOffset(),
                                             type.getShape(), layout.getStrides())
          .getResult());
  alloc.erase();
}

/// The host has one memory space, and a map only rearranges cells that nothing else can address.
Type onHost(MemRefType type) {
  bool isStrided = isa<StridedLayoutAttr>(type.getLayout());
  return MemRefType::get(type.getShape(), type.getElementType(),
                         isStrided ? type.getLayout() : MemRefLayoutAttrInterface());
}

bool hasPermutedMask(VectorTransferOpInterface transfer) {
  SmallVector<unsigned> order, minor;
  AffineMap map = transfer.getPermutationMap();
  for (AffineExpr result : map.getResults())
    if (auto dimension = dyn_cast<AffineDimExpr>(result))
      order.push_back(dimension.getPosition());
  return (transfer.getMask() || isa<vector::MaskOp>(transfer->getParentOp())) &&
         !llvm::is_sorted(order) && !map.isPermutationOfMinorIdentityWithBroadcasting(minor);
}

} // namespace

bool isLoweredWrongly(ModuleOp module) {
  bool isWrong = false;
  module.walk([&](VectorTransferOpInterface transfer) { isWrong |= hasPermutedMask(transfer); });
  module.walk([&](tensor::ParallelInsertSliceOp insert) {
    isWrong |= insert.getSource().getDefiningOp<tensor::ExtractSliceOp>() != nullptr;
  });
  return isWrong;
}

void prepareForLowering(ModuleOp module) {
  auto isForBufferization = [](Operation *op) {
    return llvm::is_contained({"bufferization", "linalg", "tensor"},
                              op->getName().getDialectNamespace()) ||
                   isa<memref::ReallocOp>(op)
               ? WalkResult::interrupt()
               : WalkResult::advance();
  };
  if (module.walk(isForBufferization).wasInterrupted()) {
    lowerPacks(module);
    module.walk(hideStart);
    runPasses(module, kBufferization);
  }
  lowerTransfersToCopies(module);
  AttrTypeReplacer replacer;
  replacer.addReplacement([](MemRefType type) { return onHost(type); });
  replacer.recursivelyReplaceElementsIn(module, /*replaceAttrs=*/true, /*replaceLocs=*/false,
                                        /*replaceTypes=*/true);
  module.walk(guardRemainder);
  module.walk(hideFromFolder);
  module.walk(moveToHeap);
  module.walk(inlineScope);
  module.walk(allocateFlat);
}

LogicalResult lowerToLlvm(ModuleOp module) { return success(runPasses(module, kLowering)); }

} // namespace nestfuzz::evidence
