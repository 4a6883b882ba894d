// Decides which batch runs next, and takes in what each one found.
#pragma once

#include "fuzzers/campaign/batch.h"
#include "fuzzers/campaign/triage_queue.h"
#include "fuzzers/campaign/yield.h"

namespace nestfuzz::campaign {

class BatchScheduler {
public:
  BatchScheduler(State &state, TriageQueue &triageQueue);

  /// Null once `--runs` are spent, or no target gets anywhere.
  std::unique_ptr<Job> nextJob();
  /// A few new programs for a target that has had none, if there is one.
  std::unique_ptr<Job> nextFirstJob();

private:
  class BatchJob;

  void noteCause(llvm::StringRef target, const Verdict &finding, llvm::StringRef bug);
  bool isProofDue() const;
  Batch nextBatch(TargetState &fuzzed);
  Batch breed(uint64_t runs);
  uint64_t bulkSizeFor(const TargetState &fuzzed) const;

  State &state;
  TriageQueue &triageQueue;
  Yield yield;
  generators::Rng rng;
  /// Those that no batch has been given yet.
  uint64_t runsLeft;
};

} // namespace nestfuzz::campaign
