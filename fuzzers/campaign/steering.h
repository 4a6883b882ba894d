// Steers generation away from whatever keeps killing or stalling workers in the same way.
#pragma once

#include "fuzzers/targets/targets.h"

namespace nestfuzz::campaign {

/// The choices behind an input: its swarm's features, then the words of its pipeline.
inline constexpr size_t kMaxTraits = 192;
using Traits = std::bitset<kMaxTraits>;

/// How recent executions with each trait went. Waste is counted in executions' worth of work.
struct WasteRecord {
  double executions = 0, waste = 0, wasteSquared = 0;
  std::array<double, kMaxTraits> executionsWith = {}, wasteWith = {};

  void add(const Traits &traits, double wasted);
  WasteRecord &operator+=(const WasteRecord &other);
};

class Steering {
public:
  explicit Steering(const targets::Target &target);

  Traits traitsOf(generators::FeatureSet features, llvm::StringRef pipeline) const;

  /// The features to leave out of one program.
  generators::FeatureSet drawMuted(generators::Rng &rng) const;
  bool drawAcceptance(llvm::StringRef pipeline, generators::Rng &rng) const;

  /// Each trait is switched at random, so one that goes with waste causes it. Makes the likeliest
  /// culprit rarer while waste is high, never absent, and relents once waste is low.
  void learn(const WasteRecord &record);

private:
  /// How many standard deviations more than its share of the waste `trait` has.
  double suspicion(size_t trait) const;
  void restrain();
  void relent();

  generators::Policy policy;
  /// The names of the target's passes, and their options.
  std::vector<std::string> words;
  /// The chance that a trait, once drawn, is let through.
  std::array<double, kMaxTraits> allowance;
  WasteRecord recent;
};

} // namespace nestfuzz::campaign
