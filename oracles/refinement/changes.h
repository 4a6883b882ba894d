// Finds what a pass changed and no test reached. It needs no stamps.
#pragma once

#include "oracles/kernel/program.h"

#include <optional>

namespace nestfuzz {

/// A loop of `program` that did not run, going by `hasRun` for each op, and has no like in
/// `other`. Loops with constant bounds and no trip do not count, nor does what is in them.
std::optional<kernel::OpId> findChangedIdleLoop(const kernel::Program &program,
                                                const std::vector<bool> &hasRun,
                                                const kernel::Program &other);

} // namespace nestfuzz
