#include "fuzzers/campaign/state.h"

#include "harness/cause/built_in.h"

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

llvm::Error State::loadFindings() {
  auto stored = folder.readFindings();
  if (!stored)
    return stored.takeError();
  for (Finding &finding : *stored) {
    // The user may have added it to the known findings since.
    const KnownFinding *known = options.known.find(finding.verdict.signature);
    if (std::exchange(finding.known, known != nullptr) != finding.known) {
      finding.upstream = known ? known->upstream : "";
      if (llvm::Error error = folder.writeFinding(finding))
        return error;
    }
    ledger.addFinding(finding.verdict.signature);
    findings[finding.verdict.signature] = finding;
  }
  return llvm::Error::success();
}

llvm::Error State::loadLane(const targets::Target &target) {
  Lane &lane = lanes.emplace_back(target, options, stats.targets[target.name.str()]);
  auto files = readCasesIn(folder.path("corpus/" + target.name));
  if (!files)
    return files.takeError();
  for (NamedText &file : *files)
    lane.stored.push_back(lane.entryFor(parseCase(std::move(file.text))));
  lane.stats.corpus = lane.stored.size();
  if (options.usesSeeds)
    for (const BuiltInFile &seed : builtInSeeds())
      lane.seeds.push_back(lane.entryFor(parseCase(seed.text)));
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
  stats.tool = options.check.optTool;
  stats.seed = options.seed;
  stats.jobs = options.jobs;
  if (llvm::Error error = loadFindings())
    return error;
  for (const targets::Target &target : options.targets)
    if (llvm::Error error = loadLane(target))
      return error;
  return llvm::Error::success();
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
