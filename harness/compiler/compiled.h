// What a compiler made of one program.
#pragma once

#include "harness/compiler/compiler.h"
#include "oracles/kernel/program.h"

#include "mlir/IR/BuiltinOps.h"

namespace nestfuzz {

struct Compiled {
  enum class Status : uint8_t {
    Done,
    RefusedProgram,
    RefusedRecipe,
    /// A pass reported failure.
    GaveUp,
    /// The compiler's own verifier refused what a pass made. Verifiers differ between versions.
    Invalid,
    Died,
    /// The linked MLIR cannot parse the output.
    Unreadable,
  };
  Status status = Status::Done;
  /// The compiler's complaint, the pass that it is about, and the op if that is known.
  std::string message;
  std::string pass;
  kernel::Stamp stamp = kernel::kNoStamp;
  process::Death death;

  /// For `Done`.
  mlir::OwningOpRef<mlir::ModuleOp> module;
  bool isIdentical = false;
  /// For `Invalid`, in generic form. Empty if the output cannot be printed.
  std::string invalidText;
};

/// MLIR without assertions erases an op that still has uses, and then fails in any number of ways.
inline constexpr llvm::StringLiteral kErasedValueUsed = "an erased value is still used";

/// Parses text or bytecode without verifying it.
Compiled readCompiled(llvm::StringRef output, mlir::MLIRContext &context);

/// Those of its ops, sorted.
llvm::SmallVector<llvm::StringRef> listDialects(mlir::ModuleOp module);
/// The dialects of the ops in `after` of which `before` has none.
llvm::SmallVector<llvm::StringRef> findAddedDialects(mlir::ModuleOp before, mlir::ModuleOp after);

} // namespace nestfuzz
