// A compiler with a recipe.
#pragma once

#include "harness/check/checker.h"
#include "harness/compiler/compiled.h"

namespace nestfuzz {

/// What is needed to compile a module, or a part of it, again.
struct Compilation {
  Workspace &workspace;
  const Compiler &compiler;
  Recipe recipe;
  RunOptions options;

  /// `recipe` is in the tested compiler's spelling.
  static Compilation ofTested(Workspace &workspace, const Recipe &recipe,
                              const CheckOptions &options);
  static Compilation ofBaseline(Workspace &workspace, const Recipe &recipe,
                                const CheckOptions &options);

  /// A failure in a script is that of the first transform after which it shows.
  llvm::Expected<std::vector<Compiled>> run(llvm::ArrayRef<mlir::ModuleOp> modules) const;
  llvm::Expected<Compiled> runOne(mlir::ModuleOp module) const;
};

} // namespace nestfuzz
