// The forms that a program takes while a pass folds and canonicalises it.
#pragma once

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"

namespace mlir {
class ModuleOp;
} // namespace mlir

namespace nestfuzz::cause {

/// The passes that apply every canonicalisation pattern.
inline constexpr llvm::StringRef kCanonicalisers[] = {
    "canonicalize", "inline", "buffer-deallocation-pipeline", "remove-dead-values"};

/// Rewrites a copy of `program` one op at a time, with the linked MLIR's folders and, if `pass`
/// canonicalises, its patterns. Shows `visit` each valid form until it returns true.
void followRewrites(mlir::ModuleOp program, llvm::StringRef pass,
                    llvm::function_ref<bool(mlir::ModuleOp)> visit);

} // namespace nestfuzz::cause
