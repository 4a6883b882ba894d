// The close look that turns an input which showed something into a finding. Runs in a worker.
#pragma once

#include "fuzzers/campaign/nursery.h"
#include "fuzzers/campaign/state.h"

namespace nestfuzz::campaign {

struct Example {
  enum class Task : uint8_t {
    /// Check it as `nestfuzz check` would, so that it can be saved at once.
    Confirm,
    Reduce,
    /// Only print it: nestfuzz's own code died on it.
    Print,
  };
  Task task = Task::Confirm;
  /// Its `target`, `seconds` and `executions`, the kind and signature to pursue, and its texts.
  Finding finding;
  /// Stand in for the texts where a worker died before it could print them.
  const Lane *lane = nullptr;
  Plan plan;
  /// The ledger's entry that waits for the outcome, if one does.
  std::string key;
  /// Whether it is a further example of a cause that already has a finding.
  bool isSample = false;
};

struct Examined {
  Finding finding;
  std::vector<NamedText> reports;
};

/// Writes nothing to `out` if the example shows no finding.
void examine(const Example &example, State &state, llvm::raw_ostream &out);

std::optional<Examined> parseExamined(llvm::StringRef output);

} // namespace nestfuzz::campaign
