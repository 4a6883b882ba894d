// Greedy search for a case that no single edit makes simpler.
#pragma once

#include "harness/reduce/edits.h"
#include "harness/reduce/goal.h"
#include "harness/reduce/reducer.h"

namespace nestfuzz::triage {

struct SearchResult {
  /// The start, then each case that was kept.
  std::vector<Draft> history;
  unsigned checks = 0;
  bool isComplete = false;
  /// Set if a case that held fewer triggers was kept for another signature.
  std::optional<Goal> newGoal;
};

/// `finding` is what `start` shows. One child checks candidates until one of them kills it, which
/// for a crash is the sign of success; the next child goes on from there.
SearchResult search(Checker &checker, const Draft &start, const Verdict &finding, Goal goal,
                    const CheckOptions &checkOptions, const ReduceOptions &options);

} // namespace nestfuzz::triage
