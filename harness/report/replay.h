// A finding's witness, run again with tracing.
#pragma once

#include "harness/check/checker.h"
#include "harness/report/folder/finding.h"
#include "harness/report/traces.h"
#include "oracles/refinement/comparison.h"

namespace nestfuzz::triage {

/// One program and its run. The trace points into the program, so it stays where it is.
struct ReplayedSide {
  kernel::Program program;
  /// For each op, its line in the text.
  std::vector<unsigned> lines;
  interpreter::Run run;

  Execution execution() const { return {program, run}; }
};

struct Replay {
  kernel::Input input;
  /// The original's arguments and globals before its first step.
  std::vector<interpreter::Allocation> initialBuffers;
  /// The function's, as MLIR prints them.
  std::vector<std::string> argumentTypes, resultTypes;
  /// `after` is null if the subject gave no program.
  std::unique_ptr<ReplayedSide> before, after;
  /// Of `after`: the fault that ended it, or the race that reached something observable.
  std::optional<interpreter::Fault> fault;
  std::vector<Difference> differences;
};

/// Nothing if the finding has no input that the interpreter can run. Runs MLIR in this process.
std::optional<Replay> replay(Checker &checker, const campaign::Finding &finding,
                             CheckOptions options);

Traces summariseTraces(const Replay &replay, const Verdict &verdict);

} // namespace nestfuzz::triage
