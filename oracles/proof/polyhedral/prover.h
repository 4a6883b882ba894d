// Proves with isl that one program refines another for all sizes, or finds the least that fail.
#pragma once

#include "oracles/interpreter/run.h"
#include "oracles/refinement/verdict.h"

namespace nestfuzz {

struct PolyhedralOptions {
  uint64_t solverUnits = 20'000'000;
  /// For replaying a witness.
  interpreter::Limits limits;
  /// Stop at the first failure, and look for no witness and no defined run.
  bool onlyProves = false;
};

struct PolyhedralResult {
  /// One of:
  /// - `proved`;
  /// - a finding, which the interpreter has replayed;
  /// - `tested`, with the reason in `tried`, though this call tested nothing;
  /// - `inconclusive`, if the programs seem to differ but a limit kept that from being replayed.
  Verdict verdict;
  /// Whether it has shown that the original is defined on some input.
  bool hasDefinedRun = false;
  /// Such as "only when %arg0 < 0", if the result is proved right for all other sizes.
  std::string condition;
  /// Those of the finding, such as "%arg0 = -1".
  std::string leastSizes;
  uint64_t solverUnits = 0;
  /// Whether a larger budget might give more.
  bool isCutShort = false;
};

PolyhedralResult proveForAllSizes(const kernel::Program &before, const kernel::Program &after,
                                  const PolyhedralOptions &options = {});

} // namespace nestfuzz
