// The trace oracle: runs two programs on the same inputs and compares them by refinement.
#pragma once

#include "oracles/interpreter/run.h"
#include "oracles/refinement/inputs.h"
#include "oracles/refinement/verdict.h"

namespace nestfuzz {

/// Called with each run of the original, defined or not.
using RunObserver = llvm::function_ref<void(const interpreter::Run &)>;

/// Whether the arguments, the results, and the globals and external functions that both use have
/// the same types.
bool haveSameInterface(const kernel::Program &before, const kernel::Program &after);

/// Tests `after` against `before` on the inputs that `searchInputs` finds. Gives `tested`, a
/// finding, or `inconclusive` if no input had a defined run that both programs finished.
Verdict checkTraces(const kernel::Program &before, const kernel::Program &after,
                    const InputOptions &options, RunObserver observe = nullptr);

/// The same on one input, such as a solver's model.
Verdict checkTracesOn(const kernel::Program &before, const kernel::Program &after,
                      const kernel::Input &input, const interpreter::Limits &limits = {});

} // namespace nestfuzz
