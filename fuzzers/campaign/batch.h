// A worker's whole life: up to a second of executions for one target. Since every batch is
// a fresh fork of the supervisor, a death costs one fork and memory cannot creep.
#pragma once

#include "fuzzers/campaign/input_maker.h"
#include "fuzzers/campaign/seen_signatures.h"

#include <atomic>

namespace nestfuzz::campaign {

struct Batch {
  enum class Kind : uint8_t { Breed, ReplayStored, ReplaySeeds, Prove };
  Kind kind = Kind::Breed;
  /// Of processor time. The clock does not count under `--runs`.
  double seconds = 0;
  /// For `Breed`.
  uint64_t runs = 0;
  uint64_t seed = 0;
  /// For the others.
  std::vector<Entry> entries;

  uint64_t size() const { return kind == Kind::Breed ? runs : entries.size(); }
};

/// In shared memory, so that it survives the worker.
struct BatchProgress {
  /// Set by the supervisor.
  std::atomic<bool> shouldStop = false;
  /// The executions begun; the fields up to `startedAt` describe the last.
  std::atomic<uint64_t> begun = 0;
  Plan plan;
  Traits traits;
  Outlook outlook;
  /// In the worker's processor time, as is the end of the first execution, which pays for the fork.
  double startedAt = 0;
  double warmedUpAt = 0;
  Counts counts;
  /// The programs, of any kind of batch, that were found to be right.
  uint64_t judged = 0;
  std::array<uint32_t, 256> sizes = {};
  WasteRecord waste;
  FiringRecord firing;
};

/// What a worker tells the supervisor, one to a line.
struct BatchEvent {
  enum class Kind : uint8_t { Keep, Finding, Rejected, Inconclusive, Failure };
  Kind kind = Kind::Keep;
  /// The case, for `Keep` and for a `Finding` of which an example is wanted; otherwise a message.
  std::string text;
  std::vector<uint32_t> features;
  /// Whether the pass changed it, and whether it also holds no trigger.
  bool isChanged = false;
  bool isTriggerFree = false;
  /// Only its kind, its signatures and the baseline's answer.
  Verdict finding;
  /// The known bug whose trigger it holds, if any.
  std::string bug;
};

/// Leaves out a last line that a death cut short.
std::vector<BatchEvent> parseBatchEvents(llvm::StringRef output);

/// Runs in the worker, on its own copies of `fuzzed` and `seen`.
void runBatch(const Batch &batch, const Options &options, TargetState &fuzzed, SeenSignatures &seen,
              Checker &checker, BatchProgress &progress, llvm::raw_ostream &events);

/// The processor time after which one execution is given up.
inline time_t stuckSecondsOf(const Options &options) {
  return 1 + static_cast<time_t>(4 * firstLimitsOf(options).seconds);
}

/// The work that a repeat loses, in executions.
double wasteOf(FindingKind kind, const process::Limits &limits);

/// The processor time of this process and of the children that it has waited for.
double processorSeconds();

void writeBatchEvent(const BatchEvent &event, llvm::raw_ostream &out);

} // namespace nestfuzz::campaign
