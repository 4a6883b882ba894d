// What a reduction must keep. Under a baseline, that includes its being right.
#pragma once

#include "harness/case/regression.h"
#include "harness/reduce/reducer.h"

namespace nestfuzz::triage {

inline llvm::StringRef passOf(llvm::StringRef signature) { return signature.split('.').first; }

struct Goal {
  /// Empty if any will do.
  std::string signature;
  /// Unknown while the signature is only among those that a verdict lists as also seen.
  std::optional<std::pair<FindingKind, Caveat>> nature;
  /// Whether any wrong run after the same pass will do.
  bool takesAnySymptom = false;

  bool isMetBy(const Verdict &verdict) const {
    if (!verdict.isFinding() || isExcusedByBaseline(verdict))
      return false;
    if (signature.empty())
      return true;
    if (takesAnySymptom)
      return isWrongRun(verdict) && passOf(verdict.signature) == passOf(signature);
    if (verdict.signature == signature)
      return !nature || *nature == std::pair(verdict.kind, verdict.caveat);
    return !nature && llvm::is_contained(verdict.alsoSeen, signature);
  }

  const Verdict *findIn(const CaseResult &result) const {
    auto found = llvm::find_if(result.verdicts, [&](const Verdict &each) { return isMetBy(each); });
    return found == result.verdicts.end() ? nullptr : &*found;
  }

  /// Once a kept case has shown the signature as its own, all later ones must.
  void tighten(const Verdict &verdict) {
    if (verdict.signature == signature)
      nature = {verdict.kind, verdict.caveat};
  }
};

} // namespace nestfuzz::triage
