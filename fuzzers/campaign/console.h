// What a campaign says while it runs, on standard error, and at its end, on standard output.
#pragma once

#include "fuzzers/campaign/state.h"

namespace nestfuzz::campaign {

class Console {
public:
  explicit Console(const State &state) : state(state) {}

  void printOpening();
  /// On a terminal, redraws the status line.
  void showStatus();
  void announce(const Finding &finding);
  /// `unconfirmed` counts the suspected hangs and blow-ups that were left waiting.
  void printSummary(size_t unconfirmed);

private:
  const State &state;
};

/// The findings that the known ones do not hold.
size_t countNewFindings(const State &state);

} // namespace nestfuzz::campaign
