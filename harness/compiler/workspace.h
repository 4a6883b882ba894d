// An MLIRContext, and all that lives and dies with it.
#pragma once

#include "harness/compiler/pass_runner.h"
#include "harness/compiler/registry.h"

#include "llvm/ADT/StringSet.h"

namespace nestfuzz {

class Workspace {
public:
  explicit Workspace(Dialects dialects = Dialects::Preloaded) : context(createContext(dialects)) {}

  /// Replaces the locations in `module` by stamps that count its ops in pre-order from 0.
  void stamp(mlir::ModuleOp module);

  std::unique_ptr<mlir::MLIRContext> context;
  PassRunner passes{*context};
  /// The passes and dialects with which a context that loads on demand has been seen to do.
  llvm::StringSet<> sufficientLoadings;

private:
  std::vector<mlir::Location> stamps;
};

} // namespace nestfuzz
