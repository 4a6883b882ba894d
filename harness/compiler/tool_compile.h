// Sends modules through an mlir-opt's passes, and reads what comes back.
#pragma once

#include "harness/compiler/compiled.h"
#include "harness/compiler/tool_run.h"

namespace nestfuzz {

/// As `Compiler::run`.
llvm::Expected<std::vector<Compiled>> compileWith(const Tool &tool,
                                                  llvm::ArrayRef<mlir::ModuleOp> modules,
                                                  const Recipe &recipe, const RunOptions &options);

} // namespace nestfuzz
