#include "harness/cause/replay.h"

#include "harness/check/isolated.h"

namespace nestfuzz {
namespace {

bool concerns(const KnownBug &bug, const llvm::StringSet<> &culprits) {
  return llvm::any_of(culprits.keys(), [&](llvm::StringRef culprit) {
    return llvm::any_of(bug.triggers, [&](const auto &each) { return each.concerns(culprit); });
  });
}

/// How a bug fails depends on the build, and its triggers say in which ways it can.
bool showsBug(const Verdict &finding, const KnownBug &bug) {
  if (!bug.triggers.empty())
    return llvm::any_of(bug.triggers, [&](const cause::Trigger &trigger) {
      return trigger.explains(cause::classOf(finding.kind));
    });
  return llvm::is_contained(bug.signatures, finding.signature);
}

} // namespace

void KnownReplay::addIfShown(const Case &input, KnownBug bug, KnownFindings &known) const {
  CheckOptions own = options;
  own.pipeline.clear();
  own.oracles = Oracles::All;
  CaseResult result =
      llvm::expectedToOptional(checkIsolated(checker, input, own)).value_or(CaseResult());
  bool isShown = false, isFixed = !result.verdicts.empty();
  for (const Verdict &verdict : result.verdicts) {
    isFixed &= verdict.outcome == Outcome::Ok;
    isShown |= verdict.isFinding() && showsBug(verdict, bug);
  }
  // A use of freed memory may pass unharmed.
  bool mayHide = bug.header.expect == nameOf(FindingKind::Crash);
  if (isShown || ((!isFixed || mayHide) && affects(bug.header, mlirVersion)))
    known.add(std::move(bug));
}

void KnownReplay::addBuiltIn(llvm::ArrayRef<Case> cases, const llvm::StringSet<> &culprits,
                             KnownFindings &known) const {
  for (const Case &input : cases)
    if (KnownBug bug = llvm::cantFail(parseKnownBug(input)); concerns(bug, culprits))
      addIfShown(input, std::move(bug), known);
}

llvm::Error KnownReplay::addUsers(llvm::ArrayRef<Case> cases, const process::Limits &fullLimits,
                                  KnownFindings &known) const {
  for (const Case &input : cases) {
    auto bug = parseKnownBug(input);
    if (!bug)
      return bug.takeError();
    if (!affects(input.header, mlirVersion)) {
      addIfShown(input, std::move(*bug), known);
      continue;
    }
    if (bug->signatures.empty() && bug->triggers.empty()) {
      CheckOptions full = options;
      full.processLimits = fullLimits;
      auto result = checkIsolated(checker, input, full);
      if (!result)
        return result.takeError();
      for (const Verdict &verdict : result->verdicts)
        if (verdict.isFinding())
          bug->signatures.push_back(verdict.signature);
      if (bug->signatures.empty())
        llvm::errs() << input.path << ": note: shows no finding in this MLIR; has it been fixed?\n";
    }
    known.add(std::move(*bug));
  }
  return llvm::Error::success();
}

} // namespace nestfuzz
