// Finds dynamic sizes that fit each other, as the operands of structured ops need.
#pragma once

#include "oracles/interpreter/run.h"

namespace nestfuzz {

/// While `run`, which is `input`'s, stops at a misfit, moves one dynamic size or size argument by
/// as much, provided that the run then gets further.
void fitSizes(const kernel::Program &program, const std::vector<bool> &isSize, kernel::Input &input,
              interpreter::Run &run,
              llvm::function_ref<interpreter::Run(const kernel::Input &)> rerun);

} // namespace nestfuzz
