// The dialects and passes that contexts know.
#pragma once

#include <cstdint>
#include <memory>

namespace mlir {
class DialectRegistry;
class MLIRContext;
} // namespace mlir

namespace nestfuzz {

/// Holds the dialects that the generator and the fuzzed passes use; the first call also registers
/// those passes. The CLI adds the rest of MLIR and any plugins.
mlir::DialectRegistry &dialectRegistry();

/// Whether a new context has the fuzzed dialects loaded, which building ops needs.
enum class Dialects : uint8_t { Preloaded, OnDemand };

/// A context without threads that allows unregistered ops.
std::unique_ptr<mlir::MLIRContext> createContext(Dialects dialects = Dialects::Preloaded);

} // namespace nestfuzz
