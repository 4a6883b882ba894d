// What each target's executable holds for itself. All else may be one shared library.
#pragma once

#include <array>
#include <cstdint>

namespace nestfuzz::libfuzzer {

const char *targetName();

/// libFuzzer looks for these in the executable only.
extern std::array<uint8_t, 1 << 16> extraCounters;

} // namespace nestfuzz::libfuzzer
