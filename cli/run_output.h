// Shows one run of the interpreter.
#pragma once

#include "oracles/refinement/comparison.h"
#include "oracles/refinement/verdict.h"

namespace nestfuzz::cli {

/// `results`, `memory`, `events`, `steps` and, for a traced run, `trace`. Values are strings.
/// `places` has the place of each stamp.
llvm::json::Object describeRun(Execution execution, llvm::ArrayRef<Place> places);

/// The same as text, with long buffers cut short.
void printRun(llvm::raw_ostream &out, const llvm::json::Object &run);

} // namespace nestfuzz::cli
