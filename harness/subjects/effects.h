// What an op tells MLIR's passes about its effects.
#pragma once

#include "oracles/effects/declaration.h"
#include "oracles/semantics/lower.h"

namespace nestfuzz::subjects {

/// From `MemoryEffectOpInterface`, `RecursiveMemoryEffects` and `isSpeculatable`. `values` names
/// the memrefs.
effects::Declaration askEffects(mlir::Operation *op, const semantics::ValueIdMap &values);

} // namespace nestfuzz::subjects
