// The transform script that a case may carry beside its functions.
#pragma once

#include "harness/case/recipe.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"

namespace nestfuzz {

inline constexpr llvm::StringLiteral kInterpreterPass = "transform-interpreter";
inline constexpr llvm::StringLiteral kPreloadPass = "transform-preload-library";

/// Whether this op of a module is a script, or a module of nothing else.
bool isScript(mlir::Operation &op);

/// The ops of the script's entry point that change the program, in order.
llvm::SmallVector<mlir::Operation *> listTransforms(mlir::ModuleOp module);

/// A copy whose script ends after the first `count` of those.
mlir::OwningOpRef<mlir::ModuleOp> withTransforms(mlir::ModuleOp module, size_t count);

/// Whom to blame for what `pass` of `recipe` does: the last transform of the script, be it in
/// `module` or in a preloaded library, or else the pass itself.
std::string culpritOf(llvm::StringRef pass, const Recipe &recipe, mlir::ModuleOp module);

} // namespace nestfuzz
