// The counters that an instrumented build puts on the edges of MLIR's code.
#pragma once

#include "llvm/ADT/ArrayRef.h"

namespace nestfuzz::engine {

/// Empty unless MLIR was compiled into this executable with `-fsanitize-coverage`.
llvm::MutableArrayRef<uint8_t> edgeCounters();

/// An edge gives one feature for each of these ranges of its count: 1, 2-3, 4-15, and more.
inline constexpr uint32_t kFeaturesPerEdge = 4;

void clearEdgeCounters();

/// Appends the features of the edges that ran, numbered from `first`.
void collectEdgeFeatures(uint32_t first, std::vector<uint32_t> &features);

} // namespace nestfuzz::engine
