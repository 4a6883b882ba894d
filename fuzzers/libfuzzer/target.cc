// The only file that is compiled once for each target.
#include "fuzzers/libfuzzer/target.h"

namespace nestfuzz::libfuzzer {

const char *targetName() { return NESTFUZZ_TARGET; }

__attribute__((used, section("__libfuzzer_extra_counters"))) decltype(extraCounters) extraCounters;

} // namespace nestfuzz::libfuzzer
