// What the search for inputs and the trace oracle share.
#pragma once

#include "oracles/kernel/program.h"

namespace nestfuzz {

/// A search for this many defined runs is thorough. Campaigns ask for fewer, and skip what seldom
/// pays.
inline constexpr unsigned kThoroughRuns = 16;

/// Values at which `program` may behave differently, the likeliest first.
std::vector<int64_t> findBoundaries(const kernel::Program &program, int64_t longTrip);

} // namespace nestfuzz
