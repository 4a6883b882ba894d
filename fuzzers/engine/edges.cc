#include "fuzzers/engine/edges.h"

#include <cstring>

// The linker defines these if the section exists.
extern uint8_t countersBegin[] asm("__start___sancov_cntrs") __attribute__((weak));
extern uint8_t countersEnd[] asm("__stop___sancov_cntrs") __attribute__((weak));

namespace nestfuzz::engine {

llvm::MutableArrayRef<uint8_t> edgeCounters() { return {countersBegin, countersEnd}; }

void clearEdgeCounters() { std::ranges::fill(edgeCounters(), 0); }

void collectEdgeFeatures(uint32_t first, std::vector<uint32_t> &features) {
  llvm::ArrayRef<uint8_t> counters = edgeCounters();
  for (size_t edge = 0; edge < counters.size(); ++edge) {
    // Nearly all are zero, so pass over them a word at a time.
    for (uint64_t word = 0; edge + sizeof(word) < counters.size(); edge += sizeof(word))
      if (std::memcpy(&word, &counters[edge], sizeof(word)); word != 0)
        break;
    if (uint8_t count = counters[edge])
      features.push_back(first + edge * kFeaturesPerEdge + (count > 1) + (count > 3) +
                         (count > 15));
  }
}

} // namespace nestfuzz::engine
