#include "fuzzers/campaign/triage.h"

#include "harness/case/regression.h"
#include "harness/check/steadiness.h"
#include "harness/reduce/reducer.h"
#include "harness/report/reports.h"

#include <sys/resource.h>

namespace nestfuzz::campaign {
namespace {

namespace json = llvm::json;

constexpr double kMostReductionSeconds = 20;
/// Shrinking one bound can make a loop very long, and a familiar cause is not worth that wait.
constexpr double kMostFamiliarSeconds = 1;
constexpr uint64_t kMostStepsInReduction = 400'000;

std::string withExpectation(llvm::StringRef text, const Verdict &finding) {
  CaseHeader header = parseCase(text.str()).header;
  header.expect = nameOf(finding.kind);
  header.signature = finding.signature;
  return replaceHeader(text, header);
}

/// One line takes the place of another, so a verdict's places stay good.
std::string withTrigger(llvm::StringRef text, const std::string &trigger) {
  CaseHeader header = parseCase(text.str()).header;
  header.triggers = {trigger};
  return replaceHeader(text, header);
}

class Triage {
public:
  Triage(const Example &example, State &state)
      : state(state), check(state.options.check), finding(example.finding) {
    check.pipeline.clear();
    if (finding.originalText.empty())
      finding.originalText =
          engine::printCase(InputMaker(*example.fuzzed, state.checker).make(example.plan).specimen);
    if (finding.caseText.empty())
      finding.caseText = finding.originalText;
  }

  /// Makes `text` the finding's case, if it shows one under the user's own options.
  bool confirm(llvm::StringRef text) {
    // The header gets its lines first, so that the verdict's places are those of the saved file.
    Case input = parseCase(withExpectation(text, finding.verdict), "case.mlir");
    CheckOptions full = check;
    full.keepAfterText = true;
    auto result = llvm::expectedToOptional(checkSteadily(state.checker, input, full));
    if (!result || !result->firstFinding())
      return false;
    auto same = llvm::find_if(result->verdicts, [&](const Verdict &verdict) {
      return verdict.isFinding() && verdict.signature == finding.verdict.signature;
    });
    finding.verdict = same != result->verdicts.end() ? *same : *result->firstFinding();
    finding.caseText = withExpectation(input.text, finding.verdict);
    finding.afterText = result->afterText;
    finding.baselineText = result->baselineText;
    finding.pipeline = input.header.pipeline;
    return true;
  }

  /// The provers would take long over an unreduced case, only to say at which sizes it fails.
  bool confirmQuickly() {
    Oracles asked = check.oracles;
    if (asked == Oracles::All && triage::isWrongRun(finding.verdict)) {
      check.oracles = Oracles::Trace;
      if (confirm(caseText()))
        return true;
    }
    check.oracles = asked;
    return confirm(caseText());
  }

  bool reduce() {
    std::optional<triage::Reduction> reduction =
        shrink({.signature = finding.verdict.signature, .shedsTriggers = true});
    if (!reduction)
      return false;
    Finding whole = finding;
    finding.verdict = reduction->verdict;
    // The reducer does not tell a steady regression from one that shows by chance.
    if (!confirm(withTrigger(reduction->text, "to come")) ||
        (isRegression(whole.verdict) && !isRegression(finding.verdict))) {
      finding = whole;
      if (!isRegression(whole.verdict) || !confirm(withTrigger(whole.caseText, "to come")))
        return false;
    }
    finding.reduced = true;
    finding.provisional = !reduction->isComplete;
    finding.caseText = withTrigger(finding.caseText, state.classify(finding));
    // It has shed its triggers, and now deserves the time of a new finding.
    if (whole.known && !isFamiliar() && !reduction->isComplete)
      return reduce();
    const std::string &signature = finding.verdict.signature;
    // A regression is new whatever it resembles.
    if (triage::isWrongRun(finding.verdict) && !isFamiliar() && !check.baseline)
      if (auto further = shrink({.signature = signature, .takesAnySymptom = true});
          further && further->verdict.signature != signature)
        finding.reducesTo = further->verdict.signature;
    return true;
  }

  std::vector<NamedText> report() {
    if (!finding.reduced)
      state.classify(finding);
    triage::noteCompiler(finding, check);
    if (isSettled())
      return {};
    return triage::renderReports(state.checker, finding, check);
  }

  void write(llvm::ArrayRef<NamedText> reports, llvm::raw_ostream &out) const {
    json::Object files;
    for (const NamedText &report : reports)
      files[report.name] = json::fixUTF8(report.text);
    out << json::Value(json::Object{{"finding", finding},
                                    {"case", json::fixUTF8(finding.caseText)},
                                    {"original", json::fixUTF8(finding.originalText)},
                                    {"after", json::fixUTF8(finding.afterText)},
                                    {"baseline", json::fixUTF8(finding.baselineText)},
                                    {"reports", std::move(files)}});
  }

  void retry() {
    CheckOptions quick = engine::optionsForFuzzing(check);
    quick.oracles = check.oracles;
    engine::FeatureCollector collector;
    llvm::consumeError(state.checker.check(parseCase(caseText()), quick, &collector).takeError());
  }

  const std::string &caseText() const { return finding.caseText; }

private:
  /// Whether the folder already holds a reduced case of this cause.
  bool isSettled() const {
    const Finding *saved = findSameCause(state.findings, finding);
    return saved && saved->reduced;
  }

  bool isFamiliar() const { return isSettled() || finding.known; }

  /// Whether the pass lives through it, and losing it would lose no new finding.
  bool isHarmless() const {
    if (!finding.known || !check.compiler->isInProcess() ||
        finding.verdict.kind >= FindingKind::Crash || cause::mayUseErasedValue(finding.verdict))
      return false;
    // A pass that writes to freed memory may give wrong code first, and end the process later.
    auto module = llvm::expectedToOptional(state.checker.parse(caseText()));
    return module && !state.known.foresee(**module, stepsOf(parseCase(caseText()).header)).fatalBug;
  }

  std::optional<triage::Reduction> shrink(triage::ReduceOptions budget) const {
    budget.known = &state.known;
    if (!state.options.runs)
      budget.seconds = isFamiliar() ? kMostFamiliarSeconds : kMostReductionSeconds;
    auto reduceUnder = [&](CheckOptions limits) {
      if (!isRegression(finding.verdict))
        limits.baseline = nullptr;
      // The search itself still forks. Around it, each check would take a fork and a new context.
      limits.processLimits.staysInProcess = limits.oracles == Oracles::Trace && isHarmless();
      return llvm::expectedToOptional(
          triage::reduce(state.checker, parseCase(finding.caseText), limits, budget));
    };
    auto reduction = reduceUnder(engine::optionsForFuzzing(check));
    if (reduction || isSlow(finding.verdict.kind))
      return reduction;
    // It takes Z3, or more inputs. Some candidates never end, so runs must still be short.
    CheckOptions thorough = check;
    thorough.inputs.limits.steps = std::min(check.inputs.limits.steps, kMostStepsInReduction);
    return reduceUnder(thorough);
  }

  State &state;
  CheckOptions check;
  Finding finding;
};

} // namespace

void examine(const Example &example, State &state, llvm::raw_ostream &out) {
  // The limits cover only MLIR. This ends any process of ours in which Z3 is stuck.
  auto stuck =
      static_cast<rlim_t>(kMostReductionSeconds + state.options.check.processLimits.seconds);
  rlimit processorTime{stuck, stuck + 1};
  setrlimit(RLIMIT_CPU, &processorTime);
  Triage work(example, state);
  if (example.task == Example::Task::Retry) {
    (out << work.caseText()).flush();
    if (!example.certainDeath)
      work.retry();
    return;
  }
  if (example.task == Example::Task::Reduce ? work.reduce() : work.confirmQuickly())
    work.write(work.report(), out);
}

bool fromJSON(const json::Value &value, Triaged &examined, json::Path path) {
  json::ObjectMapper mapper(value, path);
  Finding &finding = examined.finding;
  std::map<std::string, std::string> reports;
  bool isRead = mapper && mapper.map("finding", finding) && mapper.map("case", finding.caseText) &&
                mapper.map("original", finding.originalText) &&
                mapper.map("after", finding.afterText) &&
                mapper.map("baseline", finding.baselineText) && mapper.map("reports", reports);
  for (auto &[name, text] : reports)
    examined.reports.push_back({name, std::move(text)});
  return isRead;
}

std::optional<Triaged> parseTriaged(llvm::StringRef output) {
  return llvm::expectedToOptional(json::parse<Triaged>(output));
}

} // namespace nestfuzz::campaign
