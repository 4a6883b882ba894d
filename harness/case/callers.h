// Who can observe a private function.
#pragma once

#include "harness/case/functions.h"

namespace nestfuzz {

/// The functions of `module` that reach `function`, and are public or have no caller themselves.
/// Nothing if it can be called from elsewhere: it is public, or something else than a function
/// refers to it or to one of its callers.
std::optional<std::vector<FunctionEntry>> findOutermostCallers(mlir::ModuleOp module,
                                                               mlir::Operation *function);

} // namespace nestfuzz
