// Proves a pipeline pass by pass, where no one method follows all that it did.
#pragma once

#include "oracles/proof/decision.h"

namespace nestfuzz {

/// `stages` run from the original to the result. Gives `proved` if each refines the one before,
/// and `tested` if not. It does not show that the original has a defined run.
Decision proveChain(smt::Solver &solver, llvm::ArrayRef<const kernel::Program *> stages,
                    const DecisionOptions &options);

} // namespace nestfuzz
