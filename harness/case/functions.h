// The functions of a module: finding them, comparing them, and taking one out.
#pragma once

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/SymbolTable.h"

namespace nestfuzz {

struct FunctionEntry {
  mlir::Operation *op;
  /// Unique in the module, and the same after a pass: `f`, or `inner::f` in a nested module.
  std::string name;

  /// The names of the ops from the top module down to it, as a step's anchors would have them.
  std::vector<std::string> path() const;
};

/// The functions that have a body, in order.
std::vector<FunctionEntry> listFunctions(mlir::ModuleOp module);

/// `function`, then the functions and globals that it reaches.
llvm::SmallVector<mlir::Operation *> findReached(mlir::Operation *function,
                                                 mlir::SymbolTableCollection &symbols);

/// One function in a module of its own, with copies of what it reaches. It is public there, so that
/// no pass can rely on who calls it.
struct Extract {
  Extract(mlir::ModuleOp source, const FunctionEntry &original,
          mlir::SymbolTableCollection &symbols);

  mlir::OwningOpRef<mlir::ModuleOp> module;
  FunctionEntry function;
};

enum class Constants : uint8_t { MustStay, MayMove };

/// Whether two ops and all in them are the same, locations aside.
bool isSameCode(mlir::Operation *lhs, mlir::Operation *rhs, Constants constants);

/// Whether the modules around two ops say the same of types, such as how wide an index is.
bool haveSameDataLayout(mlir::Operation *lhs, mlir::Operation *rhs);

/// Whether the module has ops that run outside any function.
bool hasStrayOps(mlir::ModuleOp module);

} // namespace nestfuzz
