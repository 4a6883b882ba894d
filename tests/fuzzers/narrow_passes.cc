// Passes that change few programs, for a campaign to learn to aim at.
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Affine/LoopUtils.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Tools/Plugins/PassPlugin.h"

#include "llvm/Config/llvm-config.h"

namespace {

using namespace mlir;
using affine::AffineForOp;

bool isStatic(AffineForOp loop) { return loop.hasConstantBounds() && loop->getNumResults() == 0; }

bool isOnF32(Operation &op) {
  if (auto load = dyn_cast<affine::AffineLoadOp>(op))
    return load.getType().isF32();
  if (auto store = dyn_cast<affine::AffineStoreOp>(op))
    return store.getValue().getType().isF32();
  return op.getNumRegions() == 0 && isMemoryEffectFree(&op);
}

/// Without asking whether that is legal.
struct Interchange : PassWrapper<Interchange, OperationPass<>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(Interchange)

  StringRef getArgument() const override { return "interchange-f32-pairs"; }

  void runOnOperation() override {
    SmallVector<SmallVector<AffineForOp, 2>> pairs;
    getOperation()->walk([&](AffineForOp outer) {
      SmallVector<AffineForOp, 2> band;
      affine::getPerfectlyNestedLoops(band, outer);
      if (!outer->getParentOfType<AffineForOp>() && band.size() == 2 &&
          llvm::all_of(band, isStatic) && llvm::all_of(*band[1].getBody(), isOnF32) &&
          !band[1].getOps<affine::AffineStoreOp>().empty())
        pairs.push_back(band);
    });
    for (ArrayRef<AffineForOp> band : pairs)
      affine::interchangeLoops(band[0], band[1]);
  }
};

struct Mark : PassWrapper<Mark, OperationPass<>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(Mark)

  StringRef getArgument() const override { return "mark-guarded-strided-reductions"; }

  void runOnOperation() override {
    getOperation()->walk([](AffineForOp loop) {
      if (loop.getStepAsInt() > 1 && loop->getNumResults() > 0 &&
          !loop.getOps<affine::AffineIfOp>().empty())
        loop->setAttr("marked", UnitAttr::get(loop.getContext()));
    });
  }
};

} // namespace

extern "C" PassPluginLibraryInfo mlirGetPassPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "NarrowPasses", LLVM_VERSION_STRING, [] {
            PassRegistration<Interchange>();
            PassRegistration<Mark>();
          }};
}
