#include "fuzzers/libfuzzer/stand_alone.h"

#include "harness/case/diagnostics.h"
#include "harness/check/isolated.h"

#include "llvm/Support/FormatVariadic.h"

namespace nestfuzz::libfuzzer {
namespace {

constexpr double kFreshShare = 0.25;
constexpr double kNewPipelineShare = 0.3;
/// libFuzzer asks for a crossover half of the time, which would cost too many parses.
constexpr double kSpliceShare = 0.3;
constexpr unsigned kProgramsPerContext = 4000;

void printNote(const Case &input, const llvm::Twine &text) {
  DiagnosticPrinter(input).print(llvm::errs(), {}, llvm::SourceMgr::DK_Note, text);
}

[[noreturn]] void abortOn(const Case &input, const Verdict &finding, llvm::StringRef signature,
                          llvm::StringRef afterText) {
  DiagnosticPrinter(input).print(llvm::errs(), finding);
  llvm::errs() << "\n" << input.text << "\n";
  if (!afterText.empty())
    llvm::errs() << "// After:\n" << afterText << "\n";
  // ClusterFuzz groups crashes by their top frames, which are the same for every finding. Its
  // parser keeps lines of this form apart instead. It does not document that.
  llvm::errs() << "ASSERTION FAILED: FuzzerHash=" << signature << "\n";
  std::abort();
}

/// A reduced case may have shed options, so replay asks only that the passes be the target's.
bool hasOnlyPassesOf(const targets::Target &target, llvm::StringRef pipeline) {
  Recipe recipe = recipeOf(pipeline);
  return !recipe.steps.empty() && llvm::all_of(recipe.steps, [&](const Step &step) {
    return llvm::any_of(target.passes, [&](const targets::Pass &p) { return p.name == step.pass; });
  });
}

} // namespace

StandAloneFuzzer::StandAloneFuzzer(llvm::StringRef targetName, KnownFindings known)
    : target(*targets::findTarget(targetName)), known(std::move(known)),
      options(engine::optionsForFuzzing({.subject = target.subject})) {}

mlir::OwningOpRef<mlir::ModuleOp> StandAloneFuzzer::parse(llvm::StringRef text) {
  // MLIR's bytecode reader does not survive arbitrary bytes.
  if (text.empty() || text.starts_with("ML\xefR"))
    return nullptr;
  auto module = llvm::expectedToOptional(checker.parse(text));
  if (!module || !generators::keepsLimits(**module, target.policy))
    return nullptr;
  return std::move(*module);
}

bool StandAloneFuzzer::hold(llvm::StringRef text) {
  if (text != heldText || !held.module) {
    heldText = text;
    Case input = parseCase(heldText);
    held = {parse(text),
            engine::headerFor(target, kept ? kept->pipeline : engine::pipelineFor(target, input))};
    held.header.args = input.header.args;
  }
  return static_cast<bool>(held.module);
}

void StandAloneFuzzer::recycleIfDue() {
  if (++programsInContext < kProgramsPerContext)
    return;
  programsInContext = 0;
  held = {};
  checker.recycleContext();
}

llvm::StringRef StandAloneFuzzer::mutate(llvm::StringRef text, llvm::StringRef donorText,
                                         size_t maxSize, unsigned seed) {
  generators::Rng rng(seed);
  // libFuzzer's minimizer hands a mutant back with the end of the original still behind it.
  bool hasParent = kept ? hold(kept->text) : !rng.chance(kFreshShare) && hold(text);
  mlir::OwningOpRef<mlir::ModuleOp> donor =
      hasParent && rng.chance(kSpliceShare) ? parse(donorText) : nullptr;
  engine::Specimen child = engine::breed(checker.context(), hasParent ? *held.module : nullptr,
                                         donor.get(), target.policy, rng);
  bool keepsPipeline = hasParent && (kept || !rng.chance(kNewPipelineShare));
  child.header =
      engine::headerFor(target, keepsPipeline ? held.header.pipeline : target.drawPipeline(rng));
  heldText = engine::printCase(child);
  held = std::move(child);
  return heldText.size() <= maxSize ? llvm::StringRef(heldText) : "";
}

bool StandAloneFuzzer::mustSkip() {
  std::optional<unsigned> bug = recognizer.findFatalBug(*held.module, held.header);
  if (!bug || (kept && llvm::is_contained(kept->fatalBugs, *bug)))
    return false;
  ++skips[known[*bug].name];
  return true;
}

std::optional<std::string> StandAloneFuzzer::findReasonToStop(Verdict finding) {
  std::vector<std::string> signatures = finding.alsoSeen;
  signatures.insert(signatures.begin(), finding.signature);
  for (const std::string &signature : signatures) {
    finding.signature = signature;
    Match match = recognizer.matchQuickly(*held.module, held.header, finding);
    if (kept ? signature == kept->signature && std::ranges::includes(kept->bugs, match.bugs)
             : match.bugs.empty())
      return signature;
    if (!match.best.empty())
      ++knownHits[known[match.best.front()].name];
  }
  return std::nullopt;
}

void StandAloneFuzzer::confirm() {
  Case input = parseCase(heldText);
  CheckOptions again = options;
  again.pipeline = held.header.pipeline;
  again.keepAfterText = true;
  auto result = llvm::expectedToOptional(checker.check(input, again));
  if (!result)
    return;
  for (const Verdict &verdict : result->verdicts)
    if (auto signature = verdict.isFinding() ? findReasonToStop(verdict) : std::nullopt)
      abortOn(input, verdict, *signature, result->afterText);
}

std::optional<std::vector<uint32_t>> StandAloneFuzzer::test(llvm::StringRef text) {
  recycleIfDue();
  if (!hold(text) || mustSkip())
    return std::nullopt;
  engine::FeatureCollector collector;
  auto result =
      llvm::expectedToOptional(checker.checkModule(*held.module, held.header, options, &collector));
  if (!result)
    return std::nullopt;
  for (const Verdict &verdict : result->verdicts)
    if (verdict.isFinding() && findReasonToStop(verdict))
      confirm();
  if (result->firstFinding() || !collector.isValid)
    return std::nullopt;
  return std::move(collector.features);
}

std::string StandAloneFuzzer::pipelineToReplay(const Case &input) const {
  return hasOnlyPassesOf(target, input.header.pipeline) ? input.header.pipeline
                                                        : engine::pipelineFor(target, input);
}

void StandAloneFuzzer::minimize(const Case &crash) {
  CaseHeader header = engine::headerFor(target, pipelineToReplay(crash));
  header.args = crash.header.args;
  Case input = parseCase(replaceHeader(crash.text, header));
  auto result = llvm::expectedToOptional(checkIsolated(checker, input, {}));
  Verdict finding = result && result->firstFinding() ? *result->firstFinding() : Verdict();
  BugSet bugs = recognizer.recognize(input, finding).bugs;
  kept = {finding.signature, bugs, bugs, header.pipeline, input.text};
  if (auto bug =
          hold(input.text) ? known.foresee(*held.module, stepsOf(header)).fatalBug : std::nullopt)
    kept->fatalBugs.push_back(*bug);
}

void StandAloneFuzzer::replay(const Case &input) {
  CheckOptions full{.subject = target.subject, .keepAfterText = true};
  full.pipeline = pipelineToReplay(input);
  if (!input.header.pipeline.empty() && full.pipeline != input.header.pipeline)
    printNote(input, "its pipeline is not this target's, and is ignored");
  auto result = checker.check(input, full);
  if (!result) {
    llvm::errs() << llvm::toString(result.takeError()) << "\n";
    return;
  }
  if (const Verdict *finding = result->firstFinding()) {
    CaseHeader header = engine::headerFor(target, full.pipeline);
    if (auto module = llvm::expectedToOptional(checker.parse(input.text)))
      for (unsigned bug : recognizer.matchQuickly(**module, header, *finding).best)
        printNote(input, "this is the known finding " + known[bug].name);
    abortOn(input, *finding, finding->signature, result->afterText);
  }
  for (const Verdict &verdict : result->verdicts)
    DiagnosticPrinter(input).print(llvm::errs(), verdict);
}

void StandAloneFuzzer::printKnownHits() const {
  for (const auto &[bug, count] : skips)
    llvm::errs() << llvm::formatv("nestfuzz: skipped {0} inputs with the trigger of {1}\n", count,
                                  bug);
  for (const auto &[bug, hits] : knownHits)
    llvm::errs() << llvm::formatv("nestfuzz: passed over {0} inputs with the known finding {1}\n",
                                  hits, bug);
}

} // namespace nestfuzz::libfuzzer
