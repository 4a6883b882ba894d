// gpu.launch: a parallel loop over blocks, around one over threads.
#include "oracles/semantics/shaped.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"

namespace nestfuzz::semantics {
namespace {

namespace gpu = mlir::gpu;

std::array<mlir::Value, 3> listOf(gpu::KernelDim3 values) { return {values.x, values.y, values.z}; }

void bindIndices(Builder &builder, gpu::KernelDim3 arguments, ExprsRef indices) {
  for (auto [argument, index] : llvm::zip(listOf(arguments), indices))
    builder.bind(argument, builder.index(index));
}

void allocateOnStack(Builder &builder, llvm::ArrayRef<mlir::BlockArgument> attributions) {
  for (mlir::Value memref : attributions) {
    kernel::Type type = builder.typeOf(memref.getType());
    if (llvm::is_contained(type.shape, kernel::kDynamic))
      return builder.unsupported("an attribution of dynamic size");
    Instruction &alloc = builder.emit(Opcode::Alloc, {}, builder.value(memref));
    alloc.flags = kernel::kStack;
    alloc.exprs = mixedOf(builder, type.shape, {});
  }
}

void emitGrid(Builder &builder, gpu::LaunchOp op) {
  Exprs blocks = exprsOf(builder, listOf(op.getGridSizeOperandValues()));
  Exprs threads = exprsOf(builder, listOf(op.getBlockSizeOperandValues()));
  bindIndices(builder, op.getGridSize(), blocks);
  bindIndices(builder, op.getBlockSize(), threads);
  bool hasBarrier =
      op.walk([](gpu::BarrierOp) { return mlir::WalkResult::interrupt(); }).wasInterrupted();
  emitParallel(builder, blocks, [&](ExprsRef block) {
    bindIndices(builder, op.getBlockIds(), block);
    allocateOnStack(builder, op.getWorkgroupAttributions());
    auto body = [&](ExprsRef thread) {
      bindIndices(builder, op.getThreadIds(), thread);
      allocateOnStack(builder, op.getPrivateAttributions());
      if (op.getBody().hasOneBlock())
        builder.emitInline(op.getBody().front());
      else
        builder.addRegion(builder.emit(Opcode::Scope), op.getBody());
    };
    emitParallel(builder, threads, body, hasBarrier ? kernel::kWorkgroup : 0);
  });
}

void lowerLaunch(Builder &builder, gpu::LaunchOp op) {
  if (op.hasClusterSize())
    return builder.unsupported("clusters");
  if (!op.getAsyncToken() && op.getAsyncDependencies().empty())
    return emitGrid(builder, op);
  ValueIds tokens = builder.values(op.getAsyncDependencies());
  Instruction &launch = builder.emit(Opcode::Launch, tokens, builder.values(op->getResults()));
  launch.flags = op.getAsyncToken() ? kernel::kAsync : 0;
  builder.addRegion(launch, [&] {
    emitGrid(builder, op);
    builder.emit(Opcode::Yield);
  });
}

void lowerIndex(Builder &builder, mlir::Operation *op) {
  auto launch = op->getParentOfType<gpu::LaunchOp>();
  if (!launch)
    return builder.unsupported("an index outside gpu.launch");
  auto axis = static_cast<size_t>(op->getAttrOfType<gpu::DimensionAttr>("dimension").getValue());
  auto of = [&](gpu::KernelDim3 values) { return builder.expr(listOf(values)[axis]); };
  builder.emitAffine(mlir::isa<gpu::ThreadIdOp>(op)   ? of(launch.getThreadIds())
                     : mlir::isa<gpu::BlockIdOp>(op)  ? of(launch.getBlockIds())
                     : mlir::isa<gpu::BlockDimOp>(op) ? of(launch.getBlockSize())
                     : mlir::isa<gpu::GridDimOp>(op)
                         ? of(launch.getGridSize())
                         : of(launch.getBlockIds()) * of(launch.getBlockSize()) +
                               of(launch.getThreadIds()),
                     builder.value(op->getResult(0)));
}

} // namespace

void addLaunchRules(Rules &rules) {
  rules.add(lowerLaunch);
  rules.add("gpu.barrier", Opcode::Barrier);
  rules.add("gpu.terminator", Opcode::Yield);
  for (const char *name :
       {"gpu.thread_id", "gpu.block_id", "gpu.block_dim", "gpu.grid_dim", "gpu.global_id"})
    rules.byName[name] = lowerIndex;
}

} // namespace nestfuzz::semantics
