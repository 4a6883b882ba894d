// The dialects and passes that contexts know.
#pragma once

#include <memory>

namespace mlir {
class DialectRegistry;
class MLIRContext;
} // namespace mlir

namespace nestfuzz::subjects {

/// Holds the dialects that the generator and the fuzzed passes use; the first call also registers
/// those passes. The CLI adds the rest of MLIR and any plugins.
mlir::DialectRegistry &dialectRegistry();

/// A context without threads that allows unregistered ops, with the fuzzed dialects loaded.
std::unique_ptr<mlir::MLIRContext> createContext();

} // namespace nestfuzz::subjects
