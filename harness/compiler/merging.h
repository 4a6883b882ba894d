// Many programs as one module. mlir-opt makes a context for each module that it is given, which
// takes three times as long as compiling a small program.
#pragma once

#include "mlir/IR/BuiltinOps.h"

namespace nestfuzz {

/// Whether `module` is nothing but a list of functions and globals.
bool canMerge(mlir::ModuleOp module);

/// Copies of all that `modules` hold, with each symbol named after its module.
mlir::OwningOpRef<mlir::ModuleOp> merge(llvm::ArrayRef<mlir::ModuleOp> modules);

/// Takes apart what a pass made of `count` merged modules. Gives none if it added a symbol.
std::vector<mlir::OwningOpRef<mlir::ModuleOp>> unmerge(mlir::ModuleOp merged, size_t count);

} // namespace nestfuzz
