// Shrinks a case, program and pipeline, and keeps its finding.
#pragma once

#include "harness/check/checker.h"

namespace nestfuzz {
class KnownFindings;
} // namespace nestfuzz

namespace nestfuzz::triage {

/// Whether the finding is that a pass's result runs differently.
inline bool isWrongRun(const Verdict &finding) { return finding.kind <= FindingKind::Undefined; }

struct ReduceOptions {
  /// The divergence to keep, which may be one that the verdict lists as also seen. By default,
  /// that of the first finding.
  std::string signature;
  /// The most candidates to check. One that runs into a limit on MLIR counts as 400 a second.
  unsigned maxChecks = 20'000;
  /// On the wall clock. Without it, the same case always reduces to the same text.
  std::optional<double> seconds;
  /// Lets a miscompile turn into any other of the same pass. Other findings keep their signature.
  bool takesAnySymptom = false;
  /// No candidate that is kept holds one of their triggers that the case did not.
  const KnownFindings *known = nullptr;
  /// Lets a candidate that holds fewer triggers fail in another way of the same class.
  bool shedsTriggers = false;
};

struct Reduction {
  /// With a header that replays it.
  std::string text;
  /// Of `text`, with its lines. The signature is the one asked for, unless that never shows
  /// without another, or another symptom was allowed.
  Verdict verdict;
  /// Empty if the subject is not a pipeline.
  std::string pipeline;
  /// The subject's output on `text`, if it gave one.
  std::string afterText;

  /// As `countOps` counts them.
  unsigned opsBefore = 0, opsAfter = 0;
  unsigned checks = 0;
  /// False if a budget ran out first.
  bool isComplete = false;
};

/// MLIR runs in child processes only, under `checkOptions.processLimits`, and `checker` stays as
/// it is. Fails if `input` does not show the finding, or if a baseline excuses it.
llvm::Expected<Reduction> reduce(Checker &checker, const Case &input,
                                 const CheckOptions &checkOptions,
                                 const ReduceOptions &options = {});

/// The ops in the functions of `program`, less the terminators that the printer leaves out; 0 if it
/// does not parse. Parses in this process.
unsigned countOps(Checker &checker, llvm::StringRef program);

} // namespace nestfuzz::triage
