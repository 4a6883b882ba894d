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

struct CrashOnAlloc : mlir::PassWrapper<CrashOnAlloc, mlir::OperationPass<>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(CrashOnAlloc)
  llvm::StringRef getArgument() const override { return "crash-on-alloc"; }
  void runOnOperation() override {
    if (holds(getOperation(), "memref.alloc"))
      llvm::report_fatal_error("met an allocation");
  }
};

struct HangOnAlloc : mlir::PassWrapper<HangOnAlloc, mlir::OperationPass<>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(HangOnAlloc)
  llvm::StringRef getArgument() const override { return "hang-on-alloc"; }
  void runOnOperation() override {
    for (volatile bool isStuck = holds(getOperation(), "memref.alloc"); isStuck;) {
    }
  }
};

} // namespace

extern "C" mlir::PassPluginLibraryInfo mlirGetPassPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "FaultyPasses", LLVM_VERSION_STRING, [] {
            mlir::PassRegistration<CrashOnAlloc>();
            mlir::PassRegistration<HangOnAlloc>();
          }};
}
