// What a reduction must keep.
#pragma once

#include "harness/checker.h"

namespace nestfuzz::triage {

struct Goal {
  std::string signature;
  /// Unknown while the signature is only among those that a verdict lists as also seen.
  std::optional<std::pair<FindingKind, Caveat>> nature;

  bool isMetBy(const Verdict &verdict) const {
    if (!verdict.isFinding())
      return false;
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
