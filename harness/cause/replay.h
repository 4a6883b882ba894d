// Learns which known bugs a compiler has, whatever version it calls itself, by replaying them.
#pragma once

#include "harness/cause/known_findings.h"
#include "harness/check/checker.h"

#include "llvm/ADT/StringSet.h"

namespace nestfuzz {

struct KnownReplay {
  Checker &checker;
  /// Short limits will do: a known hang need only start to show.
  CheckOptions options;
  /// Where a replay cannot tell, a case's `affects` line does.
  std::string mlirVersion;

  /// Replays those of `cases` with a trigger for one of `culprits`.
  void addBuiltIn(llvm::ArrayRef<Case> cases, const llvm::StringSet<> &culprits,
                  KnownFindings &known) const;

  /// A user's trigger or signature holds without a replay, unless `affects` leaves this version
  /// out. A case with neither is checked under `fullLimits` to learn its names.
  llvm::Error addUsers(llvm::ArrayRef<Case> cases, const process::Limits &fullLimits,
                       KnownFindings &known) const;

private:
  void addIfShown(const Case &input, KnownBug bug, KnownFindings &known) const;
};

} // namespace nestfuzz
