// A program that shows a finding under `mlir-runner`, without nestfuzz.
#pragma once

#include "harness/report/replay.h"

namespace nestfuzz::triage {

struct RunnerProgram {
  /// The case and a `@main` that calls it on the witness.
  std::string program;
  /// The rest of a shell pipeline, which lowers the program on standard input and runs it.
  std::string lowerAndRun;
  /// What the original prints, and what the result does instead, in words.
  std::string expected, actual;
};

/// Nothing if an op has no lowering, or if the fault would not show in a value or a bounds check.
std::optional<RunnerProgram> makeRunnerProgram(const campaign::Finding &finding,
                                               const Replay &replay);

} // namespace nestfuzz::triage
