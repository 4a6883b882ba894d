// The linked MLIR's passes as the subject.
#pragma once

#include "harness/case/recipe.h"
#include "oracles/kernel/program.h"

#include "mlir/IR/BuiltinOps.h"
#include "llvm/ADT/StringMap.h"

namespace mlir {
class PassManager;
} // namespace mlir

namespace nestfuzz::subjects {

/// Why a pass has no result to judge.
struct PassFailure {
  /// The verifier refused its output; otherwise the pass itself reported failure.
  bool isInvalidIr = false;
  std::string message;
  kernel::Stamp stamp = kernel::kNoStamp;
  /// The output points into freed memory, so that printing or destroying it would corrupt the heap.
  bool dangles = false;
};

/// Runs passes one at a time, so that each death and each invalid result has one pass to blame.
class PassRunner {
public:
  explicit PassRunner(mlir::MLIRContext &context);
  ~PassRunner();

  /// Fails on an unknown pass or option, or a pass nested under an op that it cannot run on.
  llvm::Error prepare(const PipelineStep &step);
  /// Changes `module` in place, and does not verify it. `step` must have been prepared.
  std::optional<PassFailure> run(const PipelineStep &step, mlir::ModuleOp module);

private:
  mlir::MLIRContext &context;
  llvm::StringMap<std::unique_ptr<mlir::PassManager>> managers;
};

/// Verifies what `step` made.
std::optional<PassFailure> verifyResult(const PipelineStep &step, mlir::ModuleOp module);

/// The op that the linked MLIR's pass of this name must be nested under; "" for the module.
std::string anchorOfPass(llvm::StringRef name);

} // namespace nestfuzz::subjects
