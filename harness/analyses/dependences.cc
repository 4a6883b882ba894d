#include "harness/analyses/analyses.h"

namespace nestfuzz {

AnalysisResult checkDependences(const AnalysisRequest &request) {
  return {.verdict = Verdict::inconclusive("this oracle is not written yet")};
}

} // namespace nestfuzz
