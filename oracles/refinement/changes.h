// Finds what a pass changed and no test reached. It needs no stamps.
#pragma once

#include "oracles/kernel/program.h"

#include <optional>

namespace nestfuzz {

/// A loop of `program` that did not run, going by `hasRun` for each op, and has no like in
/// `other`. What a constant bound or condition keeps from running does not count.
std::optional<kernel::OpId> findChangedIdleLoop(const kernel::Program &program,
                                                const std::vector<bool> &hasRun,
                                                const kernel::Program &other);

} // namespace nestfuzz
