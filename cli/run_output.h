// Shows one run of the interpreter.
#pragma once

#include "oracles/refinement/comparison.h"
#include "oracles/refinement/verdict.h"

namespace nestfuzz::cli {

/// `results`, `memory`, `events` and `steps`. Values are strings.
llvm::json::Object describeRun(Execution execution);

/// The same as text, with long buffers cut short.
void printRun(llvm::raw_ostream &out, const llvm::json::Object &run);

/// Gives the accesses of a traced run one by one, since all at once would take gigabytes. `places`
/// has the place of each stamp.
void describeTrace(Execution execution, llvm::ArrayRef<Place> places,
                   llvm::function_ref<void(llvm::json::Object)> take);

void printAccess(llvm::raw_ostream &out, const llvm::json::Object &access);

} // namespace nestfuzz::cli
