// Learns which of the generator's features make a pass change a program.
#pragma once

#include "generators/core/policy.h"

namespace nestfuzz::campaign {

/// Of fresh programs that were not aimed, since only their features are drawn independently.
struct FiringRecord {
  double programs = 0, changed = 0;
  std::array<double, generators::kNumFeatures> programsWith = {}, changedWith = {};

  void add(generators::FeatureSet features, bool isChanged);
  FiringRecord &operator+=(const FiringRecord &other);
};

struct Aim {
  generators::FeatureSet forced, muted;
};

/// Switches each feature on or off, the likelier the more that has helped. None is certain.
Aim drawAim(const FiringRecord &record, generators::Rng &rng);

} // namespace nestfuzz::campaign
