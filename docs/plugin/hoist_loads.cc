// An example pass plugin, with a bug for nestfuzz to find.
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Tools/Plugins/PassPlugin.h"

#include "llvm/Config/llvm-config.h"

namespace {

using namespace mlir;

/// Moves a load out of a loop that does not change its address. It forgets to ask whether the loop
/// writes that cell, and whether the loop runs at all.
struct HoistLoads : PassWrapper<HoistLoads, OperationPass<>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(HoistLoads)

  StringRef getArgument() const override { return "hoist-loads"; }

  void runOnOperation() override {
    getOperation()->walk([](affine::AffineLoadOp load) {
      auto loop = dyn_cast<affine::AffineForOp>(load->getParentOp());
      if (loop && llvm::all_of(load->getOperands(),
                               [&](Value value) { return loop.isDefinedOutsideOfLoop(value); }))
        load->moveBefore(loop);
    });
  }
};

} // namespace

extern "C" PassPluginLibraryInfo mlirGetPassPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "HoistLoads", LLVM_VERSION_STRING,
          [] { PassRegistration<HoistLoads>(); }};
}
