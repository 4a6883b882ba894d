// How a finding stands once a baseline has been asked about it.
#pragma once

#include "oracles/refinement/verdict.h"

namespace nestfuzz {

/// The baseline gets the program right, and not by chance.
inline bool isRegression(const Verdict &finding) {
  return finding.baseline == BaselineAnswer::Ok && !finding.isUnsteady;
}

inline bool isExcusedByBaseline(const Verdict &finding) {
  return finding.baseline != BaselineAnswer::NotAsked && !isRegression(finding);
}

} // namespace nestfuzz
