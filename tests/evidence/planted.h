// Deliberately wrong passes and dependence answers, each with a correct twin.
#pragma once

#include "harness/check/checker.h"

namespace nestfuzz::evidence {

struct PlantedBug {
  llvm::StringRef name;
  /// `Pipeline` or `Dependence`.
  Subject subject;
  /// Whose programs it is tried on.
  llvm::StringRef target;
};

/// The first call registers the passes `planted-NAME` and `twin-NAME` for each `Pipeline` bug.
llvm::ArrayRef<PlantedBug> plantedBugs();

enum class Version : uint8_t { Planted, Twin };

struct Hunt {
  /// Programs generated, up to and including the one with the finding.
  unsigned runs = 0;
  /// Those of which the subject changed a function or answered for one.
  unsigned changed = 0;
  /// Those of them in which the oracle compared every such function and found it right.
  unsigned passed = 0;
  std::optional<Verdict> finding;
  /// The program with the finding.
  std::string program;
};

/// Checks fresh programs until the first finding, with no corpus and no feedback. If fewer than
/// `leastPassed` have passed after `maxRuns`, it goes on for up to `kExtraRuns`.
Hunt hunt(const PlantedBug &bug, Version version, uint64_t seed, unsigned maxRuns,
          unsigned leastPassed = 0);
inline constexpr unsigned kExtraRuns = 5000;

} // namespace nestfuzz::evidence
