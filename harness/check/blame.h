// Finds the one pass of a pipeline that is at fault.
#pragma once

#include "harness/check/transform.h"

namespace nestfuzz {

/// Runs the passes one by one on `unit`, a stamped module, and compares its function `name` across
/// each on `input`. Gives the first finding, attributed to its pass and with `unit`'s stamps.
std::optional<Verdict> blamePass(ContextState &state, mlir::ModuleOp unit, llvm::StringRef name,
                                 const Pipeline &pipeline, const kernel::Input &input,
                                 const CheckOptions &options);

} // namespace nestfuzz
