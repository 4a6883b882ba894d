// The close look that turns an input which showed something into a finding. Runs in a worker.
#pragma once

#include "fuzzers/campaign/input_maker.h"
#include "fuzzers/campaign/state.h"

namespace nestfuzz::campaign {

struct Example {
  enum class Task : uint8_t {
    /// Check it as `nestfuzz check` would, so that it can be saved at once.
    Confirm,
    Reduce,
    /// Print it, since a worker died on it outside MLIR, and see whether it does that alone too.
    Retry,
  };
  Task task = Task::Confirm;
  /// Its `target`, `seconds` and `executions`, the kind and signature to pursue, and its texts.
  Finding finding;
  /// Stand in for the texts where a worker died before it could print them.
  const TargetState *fuzzed = nullptr;
  Plan plan;
  /// The entry of `SeenSignatures` that waits for the outcome, if one does.
  std::string key;
  /// Whether it is a further example of a cause that already has a finding.
  bool isSample = false;
  /// For `Retry`, a death that needs no second try.
  std::optional<process::Death> certainDeath;
};

struct Triaged {
  Finding finding;
  std::vector<NamedText> reports;
};

/// Writes the text of a `Retry` to `out`; for the others an `Triaged`, if there is a finding.
void examine(const Example &example, State &state, llvm::raw_ostream &out);

std::optional<Triaged> parseTriaged(llvm::StringRef output);

} // namespace nestfuzz::campaign
