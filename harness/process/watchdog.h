// The inside of a supervised child: enforces its limits and records how it died.
#pragma once

#include "harness/process/child.h"

#include <atomic>

namespace nestfuzz::process {

struct Stack {
  static constexpr int kCapacity = 192;
  int size = 0;
  void *addresses[kCapacity];
};

/// Written by the child, often from a signal handler, and read by its parent afterwards.
struct BlackBox {
  enum class End : uint8_t { Unknown, Returned, Crash, StackOverflow, Hang, OutOfMemory };
  static constexpr unsigned kMaxDepth = 8;
  static constexpr unsigned kMaxSamples = 16;

  End end = End::Unknown;
  int signal = 0;
  std::atomic<unsigned> depth = 0;
  /// Counts the openings and closings of scopes.
  std::atomic<uint64_t> transitions = 0;
  char subjects[kMaxDepth][128];
  Stack last;
  /// Taken at intervals while the open scope was running late.
  unsigned sampleCount = 0;
  Stack samples[kMaxSamples];
};

/// Call it in the parent: loads the unwinder, which a signal handler could not do.
void prepareWatchdog();

/// From now on a crash or a broken limit fills `box` and ends this process.
void startWatchdog(BlackBox &box, const Limits &limits);

} // namespace nestfuzz::process
