// What an `ok` takes for granted.
#pragma once

#include "oracles/kernel/program.h"

namespace nestfuzz {

/// The inputs and runs that tests and proofs leave out, as `Verdict::assumes` has them. Only those
/// that this pair can have are named.
std::vector<std::string> findAssumptions(const kernel::Program &before,
                                         const kernel::Program &after);

} // namespace nestfuzz
