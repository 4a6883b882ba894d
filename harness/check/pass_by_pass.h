// Proves a pipeline one pass at a time, where the provers could not follow it as a whole.
#pragma once

#include "harness/check/pass_check.h"

namespace nestfuzz {

/// Makes `verdict` a proof if it can. `oracles` must hold the programs that gave it.
void provePassByPass(const Compilation &compilation, mlir::ModuleOp module,
                     const FunctionEntry &function, FunctionCheck &oracles, Verdict &verdict);

} // namespace nestfuzz
