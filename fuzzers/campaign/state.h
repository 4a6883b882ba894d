// What the parts of a campaign share. It lives in the supervisor; workers inherit it by forking.
#pragma once

#include "fuzzers/campaign/causes.h"
#include "fuzzers/campaign/seen_signatures.h"
#include "fuzzers/campaign/target_state.h"
#include "harness/report/folder/folder.h"

#include <chrono>

namespace nestfuzz::campaign {

/// The work done in this run and some parts of it, in seconds: measured, or nominal under `--runs`.
struct Effort {
  double total = 0, solver = 0, triage = 0, slowFindings = 0, samples = 0;
};

struct State {
  State(const Options &options, Checker &checker)
      : options(options), checker(checker), folder(options.folder), seen(stats.signatures) {}

  /// Claims the folder and takes up what earlier runs left in it.
  llvm::Error load();
  /// Brings the totals and the timeline in `stats` up to date.
  void refreshStats();

  /// Fails, with the cause, if some target that was run judged nothing.
  llvm::Error requireJudgements() const;

  /// Says whether `finding` is known, and as what. No known bug excuses a regression, and under a
  /// baseline nothing else is new. Returns a trigger for its case.
  std::string classify(Finding &finding) const;

  /// On the wall clock, since this run began.
  double elapsed() const;
  /// `measured`, unless decisions may not depend on a clock.
  double cost(double measured, double nominal) const { return options.runs ? nominal : measured; }

  const Options &options;
  Checker &checker;
  Folder folder;
  Stats stats;
  KnownFindings known;
  SeenSignatures seen;
  std::deque<TargetState> targetStates;
  /// Those on disk.
  Findings findings;
  Effort effort;
  /// The totals of earlier runs on the folder.
  TargetStats earlier;

private:
  llvm::Error loadFindings();
  llvm::Error learnKnown(llvm::ArrayRef<Finding> stored);
  void askBaselineAgain(Finding &finding);
  llvm::Error loadTarget(const targets::Target &target);

  std::chrono::steady_clock::time_point start = std::chrono::steady_clock::now();
};

inline constexpr const char *kKilledFromOutside = "a worker was killed from outside";
inline constexpr const char *kDiedOfDamage = "a worker died of damage done by an earlier program";

/// A name that follows from a case's text.
std::string fileNameFor(llvm::StringRef text);

/// Counts `message` in `tally`, whatever numbers it holds. A tally's size is bounded.
void count(Tally &tally, llvm::StringRef message);

} // namespace nestfuzz::campaign
