// Runs the linked MLIR's passes one at a time, so that each failure has one pass to blame.
#pragma once

#include "harness/compiler/compiled.h"

#include "llvm/ADT/StringMap.h"

namespace nestfuzz {

class PassRunner {
public:
  explicit PassRunner(mlir::MLIRContext &context);
  ~PassRunner();

  /// Works on a copy of `module`.
  Compiled run(mlir::ModuleOp module, const Recipe &recipe, bool keepsInvalidText);
  /// Whether some pass of `recipe`, which has been run, asks for the dialect to be loaded.
  bool asksFor(const Recipe &recipe, llvm::StringRef dialect);

private:
  struct Prepared;

  /// Fails on an unknown pass or option, or a pass nested under an op that it cannot run on.
  llvm::Expected<Prepared &> prepare(const Step &step);

  mlir::MLIRContext &context;
  llvm::StringMap<std::unique_ptr<Prepared>> prepared;
};

/// The op that the linked MLIR's pass of this name must be nested under; "" for the module.
std::string anchorOfPass(llvm::StringRef name);

} // namespace nestfuzz
