// The sizes of seeded samples.
#pragma once

#include <algorithm>
#include <cstdlib>

namespace nestfuzz {

/// `usual` times the environment variable NESTFUZZ_SAMPLES, if that is set.
inline unsigned samples(unsigned usual) {
  const char *factor = std::getenv("NESTFUZZ_SAMPLES");
  return factor ? usual * std::max(1UL, std::strtoul(factor, nullptr, 10)) : usual;
}

} // namespace nestfuzz
