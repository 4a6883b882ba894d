// What a campaign is asked to do.
#pragma once

#include "fuzzers/engine/feedback.h"
#include "fuzzers/targets/targets.h"

namespace nestfuzz::campaign {

struct Options {
  std::vector<targets::Target> targets;
  /// The user's compilers and full limits. A pipeline here replaces those that the targets draw.
  CheckOptions check;
  /// Of the MLIR under test.
  std::string mlirVersion;
  /// As `--baseline` named it.
  std::string baselineTool;
  std::vector<Case> builtInKnown, usersKnown;
  std::string folder;

  std::optional<double> seconds;
  /// With a number of runs, no decision looks at a clock, so that one seed and one job repeat.
  std::optional<uint64_t> runs;
  unsigned jobs = 1;
  uint64_t seed = 0;
  /// Whether to start from the built-in seeds.
  bool usesSeeds = true;
  /// The user's programs, each one function with what it reaches.
  std::vector<std::string> usersSeeds;
  /// Whether to make no fresh program.
  bool onlyMutates = false;
  engine::Feedback feedback = engine::Feedback::All;
  /// The most of the work that may go on proving new corpus entries.
  double solverShare = 0.25;
};

/// Much shorter than the user's limits, so that a hang costs little. Only a new one is given
/// longer.
inline process::Limits firstLimitsOf(const Options &options) {
  // A tool's time includes its start. Under `--runs`, a slow program should not be a close call.
  double seconds = !options.check.compiler->isInProcess() ? 1 : options.runs ? 0.5 : 0.1;
  const process::Limits &full = options.check.processLimits;
  return {.seconds = std::min(seconds, full.seconds),
          .megabytes = std::min<uint64_t>(600, full.megabytes)};
}

/// What work is taken to cost, in seconds, where no clock may be read.
namespace nominal {
inline constexpr double kExecution = 0.0007;
inline constexpr double kRecovery = 0.012;
inline constexpr double kConfirmation = 0.03;
inline constexpr double kReduction = 0.5;
inline constexpr double kSolverCheck = 0.004;
inline constexpr double kSolverUnit = 0.3e-6;
} // namespace nominal

} // namespace nestfuzz::campaign
