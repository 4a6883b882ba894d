// All that a proof must show, and the sizes at which it does not hold.
#pragma once

#include "oracles/proof/polyhedral/matching.h"

namespace nestfuzz::polyhedral {

struct Failure {
  /// Where the proof fails, and where the original is not known to be undefined as well.
  Set sizes, unexcused;
  /// Unless it is a value that differs.
  std::optional<Hazard> hazard;
};

class Obligations {
public:
  /// Builds both models.
  Obligations(Context &isl, const kernel::Program &before, const kernel::Program &after,
              Memory memory);

  /// Fills `failures`, and returns whether the result refines the original at all other sizes.
  bool check(size_t mostFailures);
  /// Whether some input with one of these sizes is sure to have a defined run of the original.
  bool hasDefinedRunAt(const Set &sizes);
  bool hasDefinedRun();
  /// After a failure: the sizes at which the original may be defined.
  Set definedSizes() const { return symbols.ranges - undefined; }

  const kernel::Program &before, &after;
  const Memory memory;
  Symbols symbols;
  Subject original, result;
  std::vector<Failure> failures;
  /// As `Matching::growths`.
  std::vector<Set> growths;

private:
  bool isExcusedByTheSameBound(const Hazard &hazard);
  const std::vector<Hazard> &racesOfOriginal();
  /// Returns whether to go on.
  bool fail(const Set &sizes, std::optional<Hazard> hazard = std::nullopt);
  /// A bound on the absolute value of one of the result's integers at those sizes.
  double boundAt(NodeId id, const Set &sizes);
  bool checkOverflows();
  bool checkValues();

  size_t failureLimit = 0;
  std::optional<std::vector<Hazard>> races;
  /// The sizes at which the original is sure to be undefined, and for each bound those at which it
  /// keeps to that.
  Set undefined;
  std::map<uint32_t, Set> withinBound;
};

} // namespace nestfuzz::polyhedral
