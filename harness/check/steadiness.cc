#include "harness/check/steadiness.h"

namespace nestfuzz {
namespace {

/// Chance alone lets a crash of every other run pass for a regression once in 2^18 tries.
constexpr uint8_t kHeapFills[] = {0xA5, 0, 0xFF, 0, 0x01, 0, 0x5A, 0};
/// For findings that seldom depend on chance, or on which less hangs.
constexpr size_t kFewRuns = 3;

size_t runsFor(const Verdict &finding) {
  bool isCrash = finding.kind == FindingKind::Crash;
  if (!finding.isFinding() || finding.kind > FindingKind::Crash)
    return 0;
  if (finding.baseline != BaselineAnswer::Ok)
    return isCrash ? kFewRuns : 0;
  return isCrash ? std::size(kHeapFills) : kFewRuns;
}

void repeat(Checker &checker, const Case &input, CheckOptions options, Verdict &finding) {
  options.function = finding.function;
  if (!finding.pipeline.empty())
    options.pipeline = finding.pipeline;
  options.keepAfterText = false;
  options.smtDump = nullptr;
  if (finding.baseline != BaselineAnswer::Ok)
    options.baseline = nullptr;
  for (size_t run = 0; run < runsFor(finding) && !finding.isUnsteady; ++run) {
    options.processLimits.heapFill = kHeapFills[run];
    CaseResult again =
        llvm::expectedToOptional(checkIsolated(checker, input, options)).value_or(CaseResult());
    // The parts of a file may each have a function of this name.
    auto same = llvm::find_if(again.verdicts, [&](const Verdict &row) {
      return row.signature == finding.signature && row.place.line == finding.place.line;
    });
    finding.isUnsteady = same == again.verdicts.end();
    if (!finding.isUnsteady && same->baseline == BaselineAnswer::Fails)
      finding.baseline = BaselineAnswer::Fails;
  }
}

} // namespace

llvm::Expected<CaseResult> checkSteadily(Checker &checker, const Case &input,
                                         const CheckOptions &options) {
  auto result = checkIsolated(checker, input, options);
  if (result)
    for (Verdict &verdict : result->verdicts)
      if (runsFor(verdict) > 0)
        repeat(checker, input, options, verdict);
  return result;
}

} // namespace nestfuzz
