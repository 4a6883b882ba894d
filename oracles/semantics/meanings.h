// The meanings that a user gives to ops of their own: functions that are named after the ops.
#pragma once

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

namespace mlir {
class DialectRegistry;
class Operation;
} // namespace mlir

namespace nestfuzz::semantics {

/// Stands for a function's body that could not be parsed.
inline constexpr llvm::StringLiteral kUnreadOp = "nestfuzz.unread";

/// Makes the functions in `text` known to every context that is made from `registry` afterwards.
/// Fails, in the compiler's form, if it is not valid MLIR or has a meaning that cannot be used.
llvm::Error registerMeanings(mlir::DialectRegistry &registry, llvm::StringRef text,
                             llvm::StringRef path);

/// Whether `op` is taken to do anything that a call could, for want of a meaning.
bool isOpaque(mlir::Operation *op);

} // namespace nestfuzz::semantics
