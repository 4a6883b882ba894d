#include "harness/reduce/reducer.h"

#include "harness/case/diagnostics.h"
#include "harness/case/recipe.h"
#include "harness/cause/recognizer.h"
#include "harness/check/reading.h"
#include "harness/check/steadiness.h"
#include "harness/reduce/search.h"

#include "llvm/ADT/StringExtras.h"

namespace nestfuzz::triage {
namespace {

/// Candidates are checked under these, so that one that hangs costs little.
constexpr process::Limits kTightLimits{.seconds = 0.25, .megabytes = 256};
constexpr llvm::StringLiteral kPartSeparator = "// -----";

bool isSlow(const Verdict &finding) {
  return finding.kind == FindingKind::Hang || finding.kind == FindingKind::OutOfMemory;
}

std::vector<std::string> witnessArguments(const Verdict &finding) {
  std::vector<std::string> arguments;
  llvm::json::Path::Root root;
  if (const llvm::json::Value *given = finding.witness.get("args"))
    fromJSON(*given, arguments, root);
  return arguments;
}

/// A case that is known to show the finding.
struct Confirmed {
  Draft draft;
  Verdict finding;
  std::string afterText;
};

class Reducer {
public:
  Reducer(Checker &checker, const CheckOptions &checkOptions, const ReduceOptions &options)
      : checker(checker), checkOptions(checkOptions), options(options), goal{options.signature} {
    this->checkOptions.keepAfterText = true;
  }

  llvm::Expected<Reduction> run(const Case &input) {
    if (llvm::Error error = begin(input))
      return error;
    Reduction reduction{.opsBefore = countOpsOfBest()};
    if (reduction.opsBefore == 0 || options.maxChecks == 0 ||
        llvm::StringRef(input.text).contains(kPartSeparator)) {
      isolatePart(input);
      reduction.opsBefore = countOpsOfBest();
    }
    isolatePass();
    pinArguments();
    // What kills the parser cannot be edited.
    if (reduction.opsBefore > 0)
      shrink(reduction);
    // Other divergences may have hidden this one from the check of its pass alone.
    if (reduction.isComplete && isolatePass())
      shrink(reduction);
    simplifyWitness();
    pinArguments();

    reduction.text = best.draft.text();
    reduction.verdict = std::move(best.finding);
    reduction.pipeline = best.draft.header.pipeline;
    reduction.afterText = std::move(best.afterText);
    reduction.opsAfter = countOpsOfBest();
    return reduction;
  }

private:
  /// Moves what the options say of the subject into the header.
  llvm::Error begin(const Case &input) {
    auto result = checkOptions.baseline ? checkSteadily(checker, input, checkOptions)
                                        : checkIsolated(checker, input, checkOptions);
    if (!result)
      return result.takeError();
    const Verdict *finding = goal.findIn(*result);
    if (!finding)
      return fileError(
          input.path,
          llvm::Twine("there is no ") + (checkOptions.baseline ? "regression" : "finding") +
              (goal.signature.empty() ? " to keep" : " with the signature " + goal.signature));
    if (goal.signature.empty())
      goal.signature = finding->signature;
    goal.tighten(*finding);
    goal.takesAnySymptom = options.takesAnySymptom && isWrongRun(*finding);

    CaseHeader header{.subject = checkOptions.subject ? checkOptions.subject : input.header.subject,
                      .args = checkOptions.inputs.firstArguments.empty()
                                  ? input.header.args
                                  : checkOptions.inputs.firstArguments};
    if (header.subject.value_or(Subject::Pipeline) == Subject::Pipeline)
      header.pipeline = finding->pipeline.empty()
                            ? llvm::cantFail(selectRecipe(input, checkOptions)).text()
                            : finding->pipeline;
    checkOptions.subject.reset();
    checkOptions.pipeline.clear();
    best = {{header, draftOf(input).program}, *finding, result->afterText};
    // The lines of the finding are those of the text that was checked.
    if (best.draft.text() != input.text && !isSlow(*finding))
      adopt(best.draft);
    return llvm::Error::success();
  }

  std::optional<CaseResult> check(const Draft &draft, const CheckOptions &with) const {
    return llvm::expectedToOptional(checkIsolated(checker, parseCase(draft.text()), with));
  }

  bool adoptIfShown(const Draft &draft, const std::optional<CaseResult> &result) {
    const Verdict *finding = result ? goal.findIn(*result) : nullptr;
    if (finding) {
      goal.tighten(*finding);
      best = {draft, *finding, result->afterText};
    }
    return finding != nullptr;
  }

  bool adopt(const Draft &draft) { return adoptIfShown(draft, check(draft, checkOptions)); }

  unsigned countOpsOfBest() const {
    auto count = [&](llvm::raw_ostream &out) { out << countOps(checker, best.draft.program); };
    unsigned ops = 0;
    llvm::to_integer(process::runInChild(checkOptions.processLimits, count).output, ops);
    return ops;
  }

  /// Keeps the part of the file that has the finding, in a form that can be edited.
  void isolatePart(const Case &input) {
    Draft whole = best.draft;
    std::string name = llvm::StringRef(best.finding.function).rsplit("::").first.str();
    for (Pieces pieces : {Pieces::Functions, Pieces::Parts})
      for (std::string &piece : reprint(checker, input, checkOptions, pieces).programs)
        if ((pieces == Pieces::Parts || llvm::StringRef(piece).contains("@" + name)) &&
            adopt({whole.header, std::move(piece)}))
          return;
    if (llvm::StringRef(whole.program).contains(kPartSeparator))
      for (llvm::StringRef part : llvm::split(whole.program, kPartSeparator))
        if (adopt({whole.header, part.ltrim('-').str()}))
          return;
  }

  /// Finds the pass at fault, and the program as that pass received it.
  bool isolatePass() {
    Recipe recipe = recipeOf(best.draft.header.pipeline);
    if (recipe.steps.size() < 2)
      return false;
    Draft draft = best.draft;
    for (const Step &step : recipe.steps) {
      draft.header.pipeline = Recipe{{step}}.text();
      std::optional<CaseResult> result = check(draft, checkOptions);
      if (adoptIfShown(draft, result))
        return true;
      if (result && !result->afterText.empty())
        draft.program = result->afterText;
    }
    return false;
  }

  /// The search for inputs starts small, so it may find a plainer witness than the old one.
  void simplifyWitness() {
    auto bugsOf = [&](const Confirmed &each) {
      return Recognizer{*options.known, checker, checkOptions}
          .recognize(parseCase(each.draft.text()), each.finding)
          .bugs;
    };
    Confirmed old = best;
    Draft plain = best.draft;
    plain.header.args.clear();
    if (!old.draft.header.args.empty() && adopt(plain) && options.known &&
        !std::ranges::includes(bugsOf(old), bugsOf(best)))
      best = std::move(old);
  }

  void pinArguments() {
    Draft pinned = best.draft;
    pinned.header.args = witnessArguments(best.finding);
    if (pinned.header.args != best.draft.header.args && !isSlow(best.finding))
      adopt(pinned);
  }

  /// Leaves out Z3 if the interpreter shows the finding, and tightens the limits if the case
  /// allows it.
  SearchResult searchCheaply() {
    CheckOptions tight = checkOptions;
    tight.keepAfterText = false;
    // An external tool spends some of its time on starting.
    if (checkOptions.compiler->isInProcess() || isSlow(best.finding))
      tight.processLimits = {.seconds = std::min(kTightLimits.seconds, tight.processLimits.seconds),
                             .megabytes =
                                 std::min(kTightLimits.megabytes, tight.processLimits.megabytes),
                             .staysInProcess = tight.processLimits.staysInProcess};
    CheckOptions traced = tight;
    traced.oracles = Oracles::Trace;
    for (const CheckOptions *cheaper : {&traced, &tight}) {
      std::optional<CaseResult> result = check(best.draft, *cheaper);
      if (result && goal.findIn(*result))
        return search(checker, best.draft, best.finding, goal, *cheaper, options);
      // Stopped early, a blow-up may look like a hang, and a hang be somewhere else.
      if (const Verdict *early = result ? result->firstFinding() : nullptr;
          early && isSlow(*early) && isSlow(best.finding))
        return search(checker, best.draft, *early, {early->signature}, *cheaper, options);
    }
    return search(checker, best.draft, best.finding, goal, checkOptions, options);
  }

  void shrink(Reduction &reduction) {
    SearchResult found = searchCheaply();
    reduction.checks += found.checks;
    reduction.isComplete = found.isComplete;
    options.maxChecks -= std::min(options.maxChecks, found.checks);
    // A case that only outlasts the tight limits is no hang, so the last may not be confirmed.
    llvm::ArrayRef<Draft> history = found.history;
    if (found.newGoal) {
      Goal old = std::exchange(goal, *found.newGoal);
      if (adopt(history.back()))
        return;
      goal = old;
    }
    if (history.size() > 1 && !adopt(history.back()))
      std::ignore = llvm::partition_point(history.drop_front().drop_back(),
                                          [&](const Draft &draft) { return adopt(draft); });
  }

  Checker &checker;
  CheckOptions checkOptions;
  ReduceOptions options;
  Goal goal;
  Confirmed best;
};

/// Starting a tool takes as long as a hundred checks in this process. If the linked MLIR has the
/// same bug, it can stand in until the end.
std::optional<Reduction> reduceWithLinked(Checker &checker, const Case &input,
                                          const CheckOptions &checkOptions,
                                          const ReduceOptions &options) {
  if (checkOptions.compiler->isInProcess() || checkOptions.baseline || options.signature.empty() ||
      !checkOptions.toolFlags.empty())
    return std::nullopt;
  CheckOptions linked = checkOptions;
  linked.compiler = linkedCompiler();
  auto reduction = llvm::expectedToOptional(Reducer(checker, linked, options).run(input));
  if (!reduction)
    return std::nullopt;
  CheckOptions tested = checkOptions;
  tested.keepAfterText = true;
  tested.pipeline.clear();
  Draft draft = draftOf(parseCase(reduction->text));
  draft.header.pipeline = tested.compiler->respell(recipeOf(reduction->pipeline)).text();
  auto result = llvm::expectedToOptional(checkIsolated(checker, parseCase(draft.text()), tested));
  const Verdict *finding = result ? Goal{reduction->verdict.signature}.findIn(*result) : nullptr;
  if (!finding)
    return std::nullopt;
  reduction->text = draft.text();
  reduction->pipeline = draft.header.pipeline;
  reduction->verdict = *finding;
  reduction->afterText = result->afterText;
  return reduction;
}

} // namespace

llvm::Expected<Reduction> reduce(Checker &checker, const Case &input,
                                 const CheckOptions &checkOptions, const ReduceOptions &options) {
  if (std::optional<Reduction> reduction = reduceWithLinked(checker, input, checkOptions, options))
    return *reduction;
  return Reducer(checker, checkOptions, options).run(input);
}

} // namespace nestfuzz::triage
