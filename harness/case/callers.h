// Who calls whom in one module.
#pragma once

#include "harness/case/functions.h"

namespace nestfuzz {

class CallGraph {
public:
  explicit CallGraph(mlir::ModuleOp module);

  /// The functions that reach `function`, and are public or have no caller themselves. Nothing if
  /// it can be called from elsewhere: it is public, or something else than a function refers to it
  /// or to one of its callers.
  std::optional<std::vector<FunctionEntry>> findOutermostCallers(mlir::Operation *function) const;

  /// The longest chain of calls from `function`, leaving out those that lead to recursion.
  unsigned depthBelow(mlir::Operation *function) const { return depths.lookup(function); }

private:
  void measureDepths();

  std::vector<FunctionEntry> functions;
  /// For each function, those that refer to it. Null stands for anything else.
  llvm::DenseMap<mlir::Operation *, llvm::SmallVector<mlir::Operation *, 2>> users;
  llvm::DenseMap<mlir::Operation *, unsigned> depths;
  /// An unregistered op with a region may give names another meaning.
  bool hasUnknownScope = false;
};

} // namespace nestfuzz
