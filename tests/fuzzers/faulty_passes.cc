// A pass plugin whose passes die, as MLIR's own sometimes do.
#include "mlir/Pass/Pass.h"
#include "mlir/Tools/Plugins/PassPlugin.h"

#include "llvm/Config/llvm-config.h"
#include "llvm/Support/ErrorHandling.h"

namespace {

bool holds(mlir::Operation *root, llvm::StringRef name) {
  return root
      ->walk([&](mlir::Operation *op) {
        return op->getName().getStringRef() == name ? mlir::WalkResult::interrupt()
                                                    : mlir::WalkResult::advance();
      })
      .wasInterrupted();
}

struct CrashOnIf : mlir::PassWrapper<CrashOnIf, mlir::OperationPass<>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(CrashOnIf)
  llvm::StringRef getArgument() const override { return "crash-on-if"; }
  void runOnOperation() override {
    if (holds(getOperation(), "scf.if"))
      llvm::report_fatal_error("met a branch");
  }
};

struct HangOnIf : mlir::PassWrapper<HangOnIf, mlir::OperationPass<>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(HangOnIf)
  llvm::StringRef getArgument() const override { return "hang-on-if"; }
  void runOnOperation() override {
    for (volatile bool isStuck = holds(getOperation(), "scf.if"); isStuck;) {
    }
  }
};

} // namespace

extern "C" mlir::PassPluginLibraryInfo mlirGetPassPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "FaultyPasses", LLVM_VERSION_STRING, [] {
            mlir::PassRegistration<CrashOnIf>();
            mlir::PassRegistration<HangOnIf>();
          }};
}
