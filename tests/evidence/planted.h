// Deliberately wrong passes and dependence answers, each with a correct twin.
#pragma once

#include "harness/check/checker.h"

namespace nestfuzz::evidence {

struct PlantedBug {
  llvm::StringRef name;
  /// `Pipeline` or `Dependence`.
  Subject subject;
};

/// The first call registers the passes `planted-NAME` and `twin-NAME` for each `Pipeline` bug.
llvm::ArrayRef<PlantedBug> plantedBugs();

enum class Version : uint8_t { Planted, Twin };

struct Hunt {
  /// Programs generated, up to and including the one with the finding.
  unsigned runs = 0;
  /// Those that the subject changed or answered for, and that the oracle passed.
  unsigned passed = 0;
  std::optional<Verdict> finding;
  /// The program with the finding.
  std::string program;
};

/// Checks fresh programs until the first finding, with no corpus and no feedback.
Hunt hunt(const PlantedBug &bug, Version version, uint64_t seed, unsigned maxRuns);

} // namespace nestfuzz::evidence
