#include "harness/cause/replay.h"

#include "harness/check/isolated.h"

namespace nestfuzz {
namespace {

bool concerns(const Case &bug, const llvm::StringSet<> &culprits) {
  Subject subject = bug.header.subject.value_or(Subject::Pipeline);
  if (subject != Subject::Pipeline)
    return culprits.contains(nameOf(subject));
  return llvm::any_of(recipeOf(bug.header.pipeline).steps,
                      [&](const Step &step) { return culprits.contains(step.pass); });
}

bool expectsFailure(const CaseHeader &header) {
  return llvm::any_of(std::array{FindingKind::InvalidIr, FindingKind::Crash, FindingKind::Hang,
                                 FindingKind::OutOfMemory},
                      [&](FindingKind kind) { return header.expect == nameOf(kind); });
}

} // namespace

void KnownReplay::addIfShown(const Case &bug, KnownFindings &known) const {
  CheckOptions own = options;
  own.pipeline.clear();
  own.oracles = Oracles::All;
  CaseResult result =
      llvm::expectedToOptional(checkIsolated(checker, bug, own)).value_or(CaseResult());
  std::vector<std::string> signatures = signaturesOf(bug.header);
  bool isShown = false, isFixed = !result.verdicts.empty();
  for (const Verdict &verdict : result.verdicts) {
    isFixed &= verdict.outcome == Outcome::Ok;
    // Where a failure lands depends on the build, but another miscompile may be another bug.
    if (verdict.isFinding() && verdict.kind >= FindingKind::InvalidIr && expectsFailure(bug.header))
      signatures.push_back(verdict.signature);
    isShown |= llvm::is_contained(signatures, verdict.signature);
  }
  // A use of freed memory may pass unharmed.
  bool mayHide = bug.header.expect == nameOf(FindingKind::Crash);
  if (isShown || ((!isFixed || mayHide) && affects(bug.header, mlirVersion)))
    known.add(bug, signatures);
}

void KnownReplay::addBuiltIn(llvm::ArrayRef<Case> cases, const llvm::StringSet<> &culprits,
                             KnownFindings &known) const {
  for (const Case &bug : cases)
    if (concerns(bug, culprits))
      addIfShown(bug, known);
}

llvm::Error KnownReplay::addUsers(llvm::ArrayRef<Case> cases, const process::Limits &fullLimits,
                                  KnownFindings &known) const {
  for (const Case &bug : cases) {
    if (!affects(bug.header, mlirVersion)) {
      addIfShown(bug, known);
      continue;
    }
    std::vector<std::string> signatures = signaturesOf(bug.header);
    if (signatures.empty()) {
      CheckOptions full = options;
      full.processLimits = fullLimits;
      auto result = checkIsolated(checker, bug, full);
      if (!result)
        return result.takeError();
      for (const Verdict &verdict : result->verdicts)
        if (verdict.isFinding())
          signatures.push_back(verdict.signature);
    }
    if (signatures.empty())
      llvm::errs() << bug.path << ": note: shows no finding in this MLIR; has it been fixed?\n";
    known.add(bug, signatures);
  }
  return llvm::Error::success();
}

} // namespace nestfuzz
