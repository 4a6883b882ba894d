// Turns a check into features: what the program contains, what the pass did to it and what its
// runs did. An input with a new feature is worth keeping, as one with a new edge is.
#pragma once

#include "fuzzers/engine/op_facts.h"
#include "harness/check/checker.h"

namespace nestfuzz::engine {

/// Which features guide mutation. Edges exist only where MLIR was built with counters.
enum class Feedback : uint8_t { All, Semantic, Edges, None };

inline bool usesSemantics(Feedback kind) {
  return kind == Feedback::All || kind == Feedback::Semantic;
}
inline bool usesEdges(Feedback kind) { return kind == Feedback::All || kind == Feedback::Edges; }

/// Features are hashed into this many slots.
inline constexpr uint32_t kSemanticFeatures = 1 << 16;

/// Watches one check.
class FeatureCollector : public CheckObserver {
public:
  void onPrograms(const kernel::Program &before, const kernel::Program *after) override;
  void onRun(const kernel::Program &before, const interpreter::Run &run) override;
  void onVerdict(const Verdict &verdict) override;

  /// May hold repeats.
  std::vector<uint32_t> features;
  /// Whether some function had a defined run and got a verdict.
  bool isValid = false;

private:
  template <typename... Parts>
  void add(Parts... parts);
  void addContents();
  void addChanges(const kernel::Program &after);
  void addNeighbours(kernel::OpId id);

  const kernel::Program *program = nullptr;
  std::vector<OpFacts> facts;
  bool wasRun = false, wasDefined = false;
};

/// Limits and inputs that keep one execution cheap.
CheckOptions optionsForFuzzing(CheckOptions options);

} // namespace nestfuzz::engine
