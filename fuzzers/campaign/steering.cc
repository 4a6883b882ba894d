#include "fuzzers/campaign/steering.h"

#include <cmath>

namespace nestfuzz::campaign {
namespace {

using generators::kNumFeatures;

constexpr double kHighWaste = 0.10, kLowWaste = 0.05;
constexpr double kLeastAllowance = 0.05;
constexpr double kFewestExecutions = 100, kMostExecutions = 2000;
constexpr double kConvincing = 2.3;

} // namespace

void WasteRecord::add(const Traits &traits, double wasted) {
  ++executions;
  waste += wasted;
  wasteSquared += wasted * wasted;
  for (size_t trait = 0; trait < kMaxTraits; ++trait) {
    if (traits[trait]) {
      ++executionsWith[trait];
      wasteWith[trait] += wasted;
    }
  }
}

WasteRecord &WasteRecord::operator+=(const WasteRecord &other) {
  executions += other.executions;
  waste += other.waste;
  wasteSquared += other.wasteSquared;
  for (size_t trait = 0; trait < kMaxTraits; ++trait) {
    executionsWith[trait] += other.executionsWith[trait];
    wasteWith[trait] += other.wasteWith[trait];
  }
  return *this;
}

Steering::Steering(const targets::Target &target) : policy(target.policy) {
  allowance.fill(1);
  auto learnWord = [&](llvm::StringRef word) {
    if (!llvm::is_contained(words, word) && kNumFeatures + words.size() < kMaxTraits)
      words.push_back(word.str());
  };
  for (const targets::Pass &pass : target.passes) {
    learnWord(pass.name);
    for (const std::vector<std::string> &choices : pass.options)
      for (const std::string &choice : choices)
        for (const PassOption &option : parsePassOptions(choice))
          learnWord(option.text());
  }
}

Traits Steering::traitsOf(generators::FeatureSet features, llvm::StringRef pipeline) const {
  Traits traits;
  for (size_t feature = 0; feature < kNumFeatures; ++feature)
    traits[feature] = features[feature];
  auto setWord = [&](const std::string &word) {
    if (auto found = llvm::find(words, word); found != words.end())
      traits.set(kNumFeatures + (found - words.begin()));
  };
  for (const Step &step : recipeOf(pipeline).steps) {
    setWord(step.pass);
    for (const PassOption &option : step.options)
      setWord(option.text());
  }
  return traits;
}

generators::FeatureSet Steering::drawMuted(generators::Rng &rng) const {
  generators::FeatureSet muted;
  for (size_t feature = 0; feature < kNumFeatures; ++feature)
    muted[feature] = !rng.chance(allowance[feature]);
  return muted;
}

bool Steering::drawAcceptance(llvm::StringRef pipeline, generators::Rng &rng) const {
  Traits traits = traitsOf({}, pipeline);
  for (size_t trait = kNumFeatures; trait < kNumFeatures + words.size(); ++trait)
    if (traits[trait] && !rng.chance(allowance[trait]))
      return false;
  return true;
}

double Steering::suspicion(size_t trait) const {
  double share = recent.executionsWith[trait] / recent.executions;
  // The 0.02 keeps one unlucky execution from convicting a rare trait.
  return (recent.wasteWith[trait] - share * recent.waste) /
         std::sqrt(recent.wasteSquared * (share * (1 - share) + 0.02));
}

void Steering::restrain() {
  std::optional<size_t> culprit;
  for (size_t trait = 0; trait < kNumFeatures + words.size(); ++trait)
    if (allowance[trait] > kLeastAllowance &&
        suspicion(trait) > (culprit ? suspicion(*culprit) : kConvincing))
      culprit = trait;
  if (!culprit && recent.executions < kMostExecutions)
    return;
  if (culprit) {
    allowance[*culprit] = std::max(kLeastAllowance, allowance[*culprit] * 0.4);
  } else {
    // A feature that is always on cannot be suspected until it is sometimes off.
    for (size_t feature = 0; feature < kNumFeatures; ++feature)
      if (policy.weight(static_cast<generators::Feature>(feature)) >= 1)
        allowance[feature] = std::min(allowance[feature], 0.85);
  }
  recent = {};
}

void Steering::relent() {
  for (double &chance : allowance)
    chance = std::min(1.0, chance * 1.15);
}

void Steering::learn(const WasteRecord &record) {
  recent += record;
  if (recent.executions < kFewestExecutions)
    return;
  double wasteShare = recent.waste / (recent.waste + recent.executions);
  if (wasteShare > kHighWaste) {
    restrain();
  } else if (recent.executions >= kMostExecutions) {
    if (wasteShare < kLowWaste)
      relent();
    recent = {};
  }
}

} // namespace nestfuzz::campaign
