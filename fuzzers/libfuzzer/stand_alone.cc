#include "fuzzers/libfuzzer/stand_alone.h"

#include "harness/case/diagnostics.h"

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
    : target(*targets::findTarget(targetName, targets::Host::StandAlone)), known(std::move(known)),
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
    held = {parse(text), engine::headerFor(target, engine::pipelineFor(target, input))};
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
  bool hasParent = !rng.chance(kFreshShare) && hold(text);
  mlir::OwningOpRef<mlir::ModuleOp> donor =
      hasParent && rng.chance(kSpliceShare) ? parse(donorText) : nullptr;
  engine::Specimen child = engine::breed(checker.context(), hasParent ? *held.module : nullptr,
                                         donor.get(), target.policy, rng);
  bool keepsPipeline = hasParent && !rng.chance(kNewPipelineShare);
  child.header =
      engine::headerFor(target, keepsPipeline ? held.header.pipeline : target.drawPipeline(rng));
  heldText = engine::printCase(child);
  held = std::move(child);
  return heldText.size() <= maxSize ? llvm::StringRef(heldText) : "";
}

void StandAloneFuzzer::confirm() {
  Case input = parseCase(heldText);
  CheckOptions again = options;
  again.pipeline = held.header.pipeline;
  again.keepAfterText = true;
  auto result = llvm::expectedToOptional(checker.check(input, again));
  if (!result)
    return;
  for (const Verdict &verdict : result->verdicts) {
    if (!verdict.isFinding())
      continue;
    for (const std::string &signature :
         llvm::concat<const std::string>(llvm::ArrayRef(verdict.signature), verdict.alsoSeen))
      if (!known.find(signature))
        abortOn(input, verdict, signature, result->afterText);
  }
}

std::optional<std::vector<uint32_t>> StandAloneFuzzer::test(llvm::StringRef text) {
  recycleIfDue();
  if (!hold(text))
    return std::nullopt;
  engine::FeatureCollector collector;
  auto result =
      llvm::expectedToOptional(checker.checkModule(*held.module, held.header, options, &collector));
  if (!result)
    return std::nullopt;
  for (const Verdict &verdict : result->verdicts) {
    if (verdict.isFinding() && known.covers(verdict))
      ++knownHits[verdict.signature];
    else if (verdict.isFinding())
      confirm();
  }
  if (result->firstFinding() || !collector.isValid)
    return std::nullopt;
  return std::move(collector.features);
}

void StandAloneFuzzer::replay(const Case &input) {
  CheckOptions full{.subject = target.subject, .keepAfterText = true};
  full.pipeline = hasOnlyPassesOf(*targets::findTarget(target.name), input.header.pipeline)
                      ? input.header.pipeline
                      : engine::pipelineFor(target, input);
  if (!input.header.pipeline.empty() && full.pipeline != input.header.pipeline)
    printNote(input, "its pipeline is not this target's, and is ignored");
  auto result = checker.check(input, full);
  if (!result) {
    llvm::errs() << llvm::toString(result.takeError()) << "\n";
    return;
  }
  if (const Verdict *finding = result->firstFinding()) {
    if (const KnownFinding *entry = known.find(finding->signature))
      printNote(input, "this is the known finding " + entry->path);
    abortOn(input, *finding, finding->signature, result->afterText);
  }
  for (const Verdict &verdict : result->verdicts)
    DiagnosticPrinter(input).print(llvm::errs(), verdict);
}

void StandAloneFuzzer::printKnownHits() const {
  for (const auto &[signature, hits] : knownHits)
    llvm::errs() << llvm::formatv("nestfuzz: passed over {0} inputs with the known finding {1}\n",
                                  hits, signature);
}

} // namespace nestfuzz::libfuzzer
