#include "fuzzers/campaign/state.h"

#include "harness/case/regression.h"
#include "harness/cause/built_in.h"
#include "harness/cause/recognizer.h"
#include "harness/cause/replay.h"
#include "harness/check/steadiness.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

namespace nestfuzz::campaign {
namespace {

constexpr size_t kMostTimelinePoints = 400;
constexpr size_t kMostMessages = 200;

void extend(std::vector<TimelinePoint> &timeline, const TimelinePoint &point) {
  // The last point is always the present; it stays once it is far enough from the one before.
  size_t size = timeline.size();
  double spacing = std::max(0.5, point.seconds / kMostTimelinePoints);
  if (size >= 2 && timeline[size - 1].seconds - timeline[size - 2].seconds < spacing)
    timeline.pop_back();
  if (timeline.size() >= kMostTimelinePoints) {
    for (size_t at = 0; 2 * at < timeline.size(); ++at)
      timeline[at] = timeline[2 * at];
    timeline.resize(timeline.size() / 2);
  }
  timeline.push_back(point);
}

} // namespace

double State::elapsed() const {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

std::string State::classify(Finding &finding) const {
  Recognition found = Recognizer{known, checker, options.check}.recognize(
      parseCase(finding.caseText), finding.verdict);
  KnownBug bug = found.best.empty() ? KnownBug() : known[found.best.front()];
  finding.known = options.check.baseline ? !isRegression(finding.verdict) : !found.best.empty();
  finding.knownAs = bug.name;
  finding.upstream = bug.header.upstream;
  finding.knownCaveat = bug.header.caveat;
  finding.provisional = !bug.triggers.empty() && (finding.provisional || !finding.reduced);
  finding.resembles =
      finding.known ? std::vector<std::string>() : known.findResembling(finding.verdict);
  finding.baselineTool = options.baselineTool;
  return found.triggerForCase();
}

llvm::Error State::learnKnown(llvm::ArrayRef<Finding> stored) {
  if (options.check.baseline)
    return llvm::Error::success();
  llvm::StringSet<> culprits;
  auto addPassesOf = [&](llvm::StringRef pipeline) {
    for (const Step &step : recipeOf(pipeline).steps)
      culprits.insert(step.pass);
  };
  addPassesOf(options.check.pipeline);
  for (const targets::Target &target : options.targets) {
    culprits.insert(nameOf(target.subject));
    for (const targets::Pass &pass : target.passes)
      culprits.insert(pass.name);
  }
  for (const Finding &finding : stored) {
    addPassesOf(finding.pipeline);
    culprits.insert(nameOf(parseCase(finding.caseText).header.subject.value_or(Subject::Pipeline)));
  }
  KnownReplay replay{checker, options.check, options.mlirVersion};
  replay.options.processLimits = firstLimitsOf(options);
  replay.addBuiltIn(options.builtInKnown, culprits, known);
  return replay.addUsers(options.usersKnown, options.check.processLimits, known);
}

/// The baseline may be another than before, and a regression may have been mended.
void State::askBaselineAgain(Finding &finding) {
  bool wasRegression = isRegression(finding.verdict);
  if (finding.baselineTool == options.baselineTool && !wasRegression)
    return;
  finding.verdict.baseline = BaselineAnswer::NotAsked;
  if (!options.check.baseline)
    return;
  CheckOptions check = options.check;
  check.pipeline.clear();
  if (auto result =
          llvm::expectedToOptional(checkSteadily(checker, parseCase(finding.caseText), check))) {
    for (const Verdict &verdict : result->verdicts) {
      if (verdict.signature == finding.verdict.signature) {
        finding.verdict.baseline = verdict.baseline;
        finding.verdict.isUnsteady = verdict.isUnsteady;
      }
    }
  }
  // Its reports lack the baseline's output.
  finding.reduced &= wasRegression || !isRegression(finding.verdict);
}

llvm::Error State::loadFindings() {
  auto stored = folder.readFindings();
  if (!stored)
    return stored.takeError();
  if (llvm::Error error = learnKnown(*stored))
    return error;
  for (Finding &finding : *stored) {
    llvm::json::Value written = toJSON(finding);
    askBaselineAgain(finding);
    // The user may have added it to the known findings since, or taken its bug away.
    if (!known.contains(finding.knownAs))
      classify(finding);
    if (toJSON(finding) != written)
      if (llvm::Error error = folder.writeFinding(finding))
        return error;
    seen.addFinding(finding);
    findings[finding.name()] = finding;
  }
  return llvm::Error::success();
}

llvm::Error State::loadTarget(const targets::Target &target) {
  TargetState &fuzzed =
      targetStates.emplace_back(target, options, known, stats.targets[target.name.str()]);
  auto files = readCasesIn(folder.path("corpus/" + target.name));
  if (!files)
    return files.takeError();
  for (NamedText &file : *files)
    fuzzed.stored.push_back(fuzzed.entryFor(parseCase(std::move(file.text))));
  fuzzed.stats.corpus = fuzzed.stored.size();
  if (options.usesSeeds)
    for (const BuiltInFile &seed : builtInSeeds())
      fuzzed.seeds.push_back(fuzzed.entryFor(parseCase(seed.text)));
  for (const std::string &seed : options.usersSeeds)
    fuzzed.seeds.push_back(fuzzed.corpus.emplace_back(fuzzed.entryFor(parseCase(seed))));
  fuzzed.usersSeeds = fuzzed.corpus.size();
  // A tool starts once for each pipeline of a batch.
  if (fuzzed.compilesInBulk) {
    std::ranges::stable_sort(fuzzed.stored, {}, &Entry::pipeline);
    for (Entry &seed : fuzzed.seeds)
      seed.pipeline = fuzzed.seeds.front().pipeline;
  }
  return llvm::Error::success();
}

llvm::Error State::load() {
  if (llvm::Error error = folder.claim())
    return error;
  if (folder.hasStats()) {
    if (llvm::Error error = folder.readStats().moveInto(stats))
      return error;
    if (stats.mlirVersion != options.mlirVersion)
      return llvm::createStringError("'" + options.folder + "' holds a campaign on MLIR " +
                                     stats.mlirVersion + ", not " + options.mlirVersion +
                                     "; choose another folder with --out");
  }
  earlier = {stats, stats.seconds};
  stats.mlirVersion = options.mlirVersion;
  stats.tool = options.check.compiler->tool();
  stats.baseline = options.baselineTool;
  stats.seed = options.seed;
  stats.jobs = options.jobs;
  if (llvm::Error error = loadFindings())
    return error;
  for (const targets::Target &target : options.targets)
    if (llvm::Error error = loadTarget(target))
      return error;
  start = std::chrono::steady_clock::now();
  return llvm::Error::success();
}

llvm::Error State::requireJudgements() const {
  // One or two programs of a target may be inconclusive by chance.
  constexpr uint64_t kTellingCount = 8;
  bool hasJudged =
      llvm::any_of(targetStates, [](const TargetState &each) { return each.headway.judged > 0; });
  std::vector<std::string> causes;
  for (const TargetState &each : targetStates) {
    const Headway &headway = each.headway;
    if (headway.judged == 0 && headway.obstacleCount() >= (hasJudged ? kTellingCount : 1))
      causes.push_back("the target '" + each.target.name.str() + "' judged nothing: " +
                       llvm::max_element(headway.obstacles, llvm::less_second())->first);
  }
  return causes.empty() ? llvm::Error::success()
                        : llvm::createStringError(llvm::join(causes, "\n"));
}

void State::refreshStats() {
  Counts &totals = stats;
  totals = {};
  for (const auto &[name, target] : stats.targets)
    totals += target;
  stats.seconds = earlier.seconds + elapsed();
  extend(stats.timeline, {stats.seconds, stats.executions, stats.features, stats.edges,
                          stats.corpus, findings.size()});
}

std::string fileNameFor(llvm::StringRef text) {
  return llvm::utohexstr(llvm::xxh3_64bits(text), /*LowerCase=*/true, /*Width=*/16) + ".mlir";
}

void count(Tally &tally, llvm::StringRef message) {
  std::string key;
  llvm::StringRef rest = message.split('\n').first.take_front(200);
  while (!rest.empty()) {
    // Digits that end a word, as in `i32`, are part of a name.
    bool isNumber = llvm::isDigit(rest.front()) && (key.empty() || !llvm::isAlnum(key.back()));
    key += isNumber ? 'N' : rest.front();
    rest = isNumber ? rest.drop_while(llvm::isDigit) : rest.drop_front();
  }
  key = llvm::json::fixUTF8(key);
  ++tally[tally.size() < kMostMessages || tally.contains(key) ? key : "other"];
}

} // namespace nestfuzz::campaign
