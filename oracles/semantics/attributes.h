// The allow-list of inherent attributes and properties. An op that carries one which is not
// accepted here has no meaning, so that a new MLIR cannot slip one in.
#pragma once

#include "llvm/ADT/StringRef.h"

#include <cstdint>
#include <vector>

namespace nestfuzz::semantics {

enum class Treatment : uint8_t {
  Unlisted,
  /// The op's rule reads it, and refuses the values that it cannot model.
  Modelled,
  /// Goes to `Program::declarations`, which two programs must have alike.
  Compared,
  Harmless,
  Refused,
};

Treatment treatmentOf(llvm::StringRef op, llvm::StringRef attribute);

/// The names of the ops that have a meaning, some of which the linked MLIR may lack.
std::vector<llvm::StringRef> listModelledOps();

} // namespace nestfuzz::semantics
