// The operations that reductions and atomic ops name by a kind.
#pragma once

#include "oracles/kernel/scalar_op.h"

#include "llvm/ADT/StringRef.h"

#include <optional>

namespace nestfuzz::semantics {

struct Combiner {
  kernel::ScalarOp op;
  uint64_t neutral;
};

/// `kind` is spelt as the arith or the vector dialect does.
std::optional<Combiner> combinerOf(llvm::StringRef kind, kernel::ScalarType type);

} // namespace nestfuzz::semantics
