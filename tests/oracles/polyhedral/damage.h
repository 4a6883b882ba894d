// Changes a kernel program in one place, and keeps it well formed.
#pragma once

#include "generators/core/rng.h"
#include "oracles/kernel/program.h"

namespace nestfuzz {

/// Returns whether it found something to change.
bool damage(kernel::Program &program, generators::Rng &rng);

} // namespace nestfuzz
