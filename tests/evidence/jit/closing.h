// Gives a program an outside world, written in MLIR, so that it can run as machine code.
#pragma once

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"

namespace nestfuzz::evidence {

/// The entry of a closed program.
inline constexpr llvm::StringLiteral kEntry = "closed.entry";
/// Begins the names of what stands for the world. Equal names have equal definitions.
inline constexpr llvm::StringLiteral kWorldPrefix = "world.";

/// A copy of `module` in which all that `function` does shows in its arguments and public globals.
///
/// Calls without a body, unregistered ops, prints and the function's own results go to stand-ins.
/// Each logs its name and operands in globals, cell by cell. One for a call also logs the public
/// variables, and then overwrites them, its buffers and its results with values that depend only on
/// how much was logged. That shares nothing with the oracles' model of opaque events.
///
/// Null if some type is beyond this, such as a vector argument or a buffer that the world returns.
mlir::OwningOpRef<mlir::ModuleOp> closeProgram(mlir::ModuleOp module, llvm::StringRef function);

} // namespace nestfuzz::evidence
