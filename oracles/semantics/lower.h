// MLIR to kernel. This folder is the only place that says what an MLIR op means.
#pragma once

#include "oracles/kernel/program.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/Support/Error.h"

namespace mlir {
class Location;
class MLIRContext;
class Operation;
class SymbolTableCollection;
} // namespace mlir

namespace nestfuzz::semantics {

/// By `mlir::Value::getAsOpaquePointer`.
using ValueIdMap = llvm::DenseMap<const void *, kernel::ValueId>;

/// Lowers a `func.func` with a body, and all that it calls. Fails, naming the op or the type, if
/// something has no meaning here. `symbols` saves rescanning a module for each of its functions;
/// `sourceOps`, if given, receives the op for each OpId, and `sourceValues` the id of each value.
llvm::Expected<kernel::Program> lower(mlir::Operation *function,
                                      mlir::SymbolTableCollection *symbols = nullptr,
                                      std::vector<mlir::Operation *> *sourceOps = nullptr,
                                      ValueIdMap *sourceValues = nullptr);

/// The same for what a pass made of `original`. If it has turned tensors into memrefs, results into
/// arguments, or layouts into shapes, the program converts them, and has the original's signature.
llvm::Expected<kernel::Program> lowerResult(mlir::Operation *function, mlir::Operation *original,
                                            mlir::SymbolTableCollection *symbols = nullptr,
                                            std::vector<mlir::Operation *> *sourceOps = nullptr);

/// A location that carries `stamp` through passes, and through text to another tool.
mlir::Location stampLocation(mlir::MLIRContext *context, kernel::Stamp stamp);
/// The stamp in `location`, or kNoStamp.
kernel::Stamp stampOf(mlir::Location location);

} // namespace nestfuzz::semantics
