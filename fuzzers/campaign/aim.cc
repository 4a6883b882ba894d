#include "fuzzers/campaign/aim.h"

#include <cmath>

namespace nestfuzz::campaign {
namespace {

using generators::kNumFeatures;

/// In standard deviations.
constexpr double kConvincing = 2.5;
constexpr double kMostCertain = 0.95;

} // namespace

void FiringRecord::add(generators::FeatureSet features, bool isChanged) {
  ++programs;
  changed += isChanged;
  for (size_t feature = 0; feature < kNumFeatures; ++feature) {
    programsWith[feature] += features[feature];
    changedWith[feature] += features[feature] && isChanged;
  }
}

FiringRecord &FiringRecord::operator+=(const FiringRecord &other) {
  programs += other.programs;
  changed += other.changed;
  for (size_t feature = 0; feature < kNumFeatures; ++feature) {
    programsWith[feature] += other.programsWith[feature];
    changedWith[feature] += other.changedWith[feature];
  }
  return *this;
}

Aim drawAim(const FiringRecord &record, generators::Rng &rng) {
  Aim aim;
  for (size_t feature = 0; feature < kNumFeatures; ++feature) {
    double on = record.programsWith[feature], off = record.programs - on;
    if (on == 0 || off == 0)
      continue;
    double with = record.changedWith[feature] / on;
    double without = (record.changed - record.changedWith[feature]) / off;
    double overall = record.changed / record.programs;
    double deviation = std::sqrt(overall * (1 - overall) * (1 / on + 1 / off));
    if (std::abs(with - without) <= kConvincing * deviation)
      continue;
    // The square root makes up for the features that must all be right at once.
    double gain = 1 - std::min(with, without) / std::max(with, without);
    (with > without ? aim.forced : aim.muted)[feature] = rng.chance(kMostCertain * std::sqrt(gain));
  }
  return aim;
}

} // namespace nestfuzz::campaign
