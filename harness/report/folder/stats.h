// The contents of a campaign's stats.json. All figures run on across resumptions.
#pragma once

#include "llvm/Support/JSON.h"

#include <map>
#include <string>
#include <vector>

namespace nestfuzz::campaign {

/// The `format` key of stats.json and finding.json. New keys do not change it.
inline constexpr int64_t kFormatVersion = 1;

struct Counts {
  uint64_t executions = 0;
  /// Programs that had a defined run and got a verdict.
  uint64_t valid = 0;
  /// Those in which the pass did more than move constants.
  uint64_t changed = 0;
  /// Those that held no trigger of a known bug, and how many of them the pass changed.
  uint64_t triggerFree = 0;
  uint64_t triggerFreeChanged = 0;
  /// Executions of generated rather than mutated programs, and how many of them were valid.
  uint64_t fresh = 0;
  uint64_t freshValid = 0;
  /// Refused as input by the tool, or by a pass.
  uint64_t rejected = 0;
  /// Crashes, hangs and blow-ups in MLIR.
  uint64_t deaths = 0;
  /// Executions that showed only causes which were known or already seen.
  uint64_t repeats = 0;
  uint64_t solverChecks = 0;
  uint64_t solverUnits = 0;
  uint64_t proved = 0;

  /// The workers' processor time, and the parts of it that went on repeats (their checks,
  /// recoveries and sample reductions), on proofs, and on confirming and reducing new findings.
  double workSeconds = 0;
  double repeatSeconds = 0;
  double solverSeconds = 0;
  double triageSeconds = 0;

  /// Corpus entries, and the features of ours and the edges of MLIR that they reach.
  uint64_t corpus = 0;
  uint64_t features = 0;
  uint64_t edges = 0;

  Counts &operator+=(const Counts &other);
};

struct TargetStats : Counts {
  double seconds = 0;
  /// At index n, how many programs had n ops.
  std::vector<uint64_t> sizes;
};

struct TimelinePoint {
  double seconds = 0;
  uint64_t executions = 0;
  uint64_t features = 0;
  uint64_t edges = 0;
  uint64_t corpus = 0;
  uint64_t findings = 0;
};

/// What is known of one signature as executions show it, before reduction.
struct Sighting {
  uint64_t hits = 0;
  /// How many of those inputs were confirmed and reduced, or failed to be.
  uint64_t examined = 0;
  /// The finding that the first confirmed one reduced to; empty if there is none yet.
  std::string finding;
};

using Tally = std::map<std::string, uint64_t>;

struct Stats : Counts {
  /// On the wall clock.
  double seconds = 0;
  /// Of the MLIR under test.
  std::string mlirVersion;
  /// The external tool; empty for the linked MLIR.
  std::string tool;
  /// As `--baseline` named it.
  std::string baseline;
  uint64_t seed = 0;
  uint64_t jobs = 1;
  std::map<std::string, TargetStats> targets;
  /// In order of time, and thinned to a few hundred points.
  std::vector<TimelinePoint> timeline;
  std::map<std::string, Sighting> signatures;
  /// By message: rejections, inconclusive verdicts, and deaths of nestfuzz's own code.
  Tally rejections, inconclusive, ownFaults;

  /// The executions that showed the finding whose folder has this name.
  uint64_t hitsOf(llvm::StringRef name) const;
};

llvm::json::Value toJSON(const Stats &stats);
bool fromJSON(const llvm::json::Value &value, Stats &stats, llvm::json::Path path);

} // namespace nestfuzz::campaign
