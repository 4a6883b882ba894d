// Decides which example is looked at next, and keeps the folder's findings.
#pragma once

#include "fuzzers/campaign/job.h"
#include "fuzzers/campaign/triage.h"

namespace nestfuzz::campaign {

class TriageQueue {
public:
  /// `announce` is called once for each finding, when its name is final.
  TriageQueue(State &state, std::function<void(const Finding &)> announce);

  /// How much of the queue a campaign still works on.
  enum class Scope : uint8_t {
    /// Whatever has not had its share of the work.
    Shares,
    /// All that is quick, once there is nothing else to do.
    Everything,
    /// Only what would otherwise be lost.
    Unsaved,
  };

  /// Null if nothing is due.
  std::unique_ptr<Job> nextJob(Scope scope);

  void submit(Example example);

  /// Examples of hangs and blow-ups that still wait for their turn under the full limits.
  size_t unconfirmedCount() const;

private:
  class TriageJob;

  /// Makes it a sample.
  void demoteIfFamiliar(Example &example) const;
  bool isDue(const Example &example, Scope scope) const;
  void charge(const Example &example, double seconds);
  /// Counts a death in nestfuzz's own code, and saves the first input that leads to it.
  llvm::Error noteOwnFault(const std::optional<process::Death> &death, llvm::StringRef text);
  llvm::Error conclude(const Example &example, std::optional<Triaged> triaged);
  llvm::Error save(const Finding &finding, llvm::ArrayRef<NamedText> reports);

  State &state;
  std::function<void(const Finding &)> announce;
  std::vector<Example> queue;
  /// Counted against their shares from the start, so that several jobs do not overdraw them.
  unsigned slowJobs = 0, sampleJobs = 0;
};

} // namespace nestfuzz::campaign
