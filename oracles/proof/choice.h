// Which oracles judge a pass's result.
#pragma once

#include <cstdint>

namespace nestfuzz {

enum class Oracles : uint8_t { Trace, Z3, All };

} // namespace nestfuzz
