// What an op tells MLIR's passes about its effects.
#pragma once

#include "oracles/analyses/effects/declaration.h"
#include "oracles/semantics/lower.h"

namespace nestfuzz::subjects {

/// From `MemoryEffectOpInterface`, `RecursiveMemoryEffects` and `isSpeculatable`. `values` names
/// the memrefs, and gains an id for each that no instruction uses.
effects::Declaration askEffects(mlir::Operation *op, semantics::ValueIdMap &values);

} // namespace nestfuzz::subjects
