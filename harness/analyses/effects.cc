#include "harness/analyses/analyses.h"

namespace nestfuzz {

AnalysisResult checkEffects(const AnalysisRequest &request) {
  return {.verdict = Verdict::inconclusive("this oracle is not written yet")};
}

} // namespace nestfuzz
