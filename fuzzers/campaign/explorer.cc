#include "fuzzers/campaign/explorer.h"

#include "harness/check/isolated.h"
#include "harness/process/shared.h"

#include <csignal>
#include <cstring>

namespace nestfuzz::campaign {
namespace {

using Kind = Slice::Kind;

/// A target's first slices are short, so that even a short campaign gets round to all of them.
constexpr double kShortestSlice = 0.1, kLongestSlice = 0.5;
/// The sizes of slices that no clock may end.
constexpr uint64_t kRunsPerSlice = 500, kRunsPerToolBatch = 250;
constexpr size_t kReplaysPerSlice = 500, kProofsPerSlice = 24;
/// Older entries lose their place, since proving is slower than finding.
constexpr size_t kMostUnproved = 500;

std::deque<Entry> &sourceOf(Lane &lane, Kind kind) {
  if (kind == Kind::Prove)
    return lane.unproved;
  return kind == Kind::ReplayStored ? lane.stored : lane.seeds;
}

Slice takeFrom(Lane &lane, Kind kind, size_t most) {
  std::deque<Entry> &source = sourceOf(lane, kind);
  auto end = source.begin() + std::min(most, source.size());
  Slice slice{.kind = kind,
              .entries = {std::make_move_iterator(source.begin()), std::make_move_iterator(end)}};
  source.erase(source.begin(), end);
  return slice;
}

} // namespace

class Explorer::SliceJob : public Job {
public:
  SliceJob(Explorer &explorer, Lane &lane, Slice slice)
      : explorer(explorer), state(explorer.state), lane(lane), slice(std::move(slice)),
        startedAt(state.elapsed()) {}

  process::Limits limits() const override { return firstLimitsOf(state.options); }

  void work(llvm::raw_ostream &out) override {
    runSlice(slice, state.options, lane, state.ledger, state.checker, *progress, out);
  }

  bool askToStop() override { return progress->shouldStop = true; }

  llvm::Error finish(const process::ChildResult &result) override {
    if (slice.kind == Kind::Breed)
      progress->counts.executions = progress->begun;
    size_t entriesBefore = lane.corpus.size();
    for (SliceEvent &event : parseSliceEvents(result.output))
      if (llvm::Error error = takeIn(event))
        return error;
    if (result.death)
      takeIn(*result.death, result.seconds);
    charge(result.seconds, slice.kind == Kind::Breed ? lane.corpus.size() - entriesBefore : 0);
    // A worker that dies before its first execution must still use something up.
    giveBackFrom(std::max<uint64_t>(progress->begun, result.death ? 1 : 0));
    return llvm::Error::success();
  }

private:
  llvm::Error takeIn(SliceEvent &event) {
    switch (event.kind) {
    case SliceEvent::Kind::Keep:
      return keep(event);
    case SliceEvent::Kind::Finding:
      noteFinding(event.finding, event.parent,
                  event.text.empty() ? std::nullopt : std::optional(exampleOf(event.text)));
      break;
    case SliceEvent::Kind::Rejected:
      ++progress->counts.rejected;
      count(state.stats.rejections, event.text);
      break;
    case SliceEvent::Kind::Inconclusive:
      count(state.stats.inconclusive, event.text);
      break;
    case SliceEvent::Kind::Failure:
      return llvm::createStringError(event.text);
    }
    return llvm::Error::success();
  }

  llvm::Error keep(SliceEvent &event) {
    // Another job may have reached the same features meanwhile.
    bool isNovel = !lane.coverage.add(event.features).empty();
    bool isStored = slice.kind == Kind::ReplayStored;
    if (!isNovel && !isStored)
      return llvm::Error::success();
    lane.stats.features = std::max(lane.stats.features, lane.coverage.semanticCount);
    lane.stats.edges = std::max(lane.stats.edges, lane.coverage.edgeCount);
    const Entry &entry = lane.corpus.emplace_back(lane.entryFor(parseCase(event.text)));
    if (isStored)
      return llvm::Error::success();
    if (event.isWorthProving)
      lane.unproved.push_front(entry);
    if (lane.unproved.size() > kMostUnproved)
      lane.unproved.pop_back();
    ++lane.stats.corpus;
    return state.folder.write("corpus/" + lane.target.name + "/" + fileNameFor(event.text),
                              event.text);
  }

  Example exampleOf(std::string text) const {
    return {.finding = {.target = lane.target.name.str(),
                        .seconds = state.earlier.seconds + state.elapsed(),
                        .executions = state.stats.executions + progress->counts.executions,
                        .originalText = std::move(text)}};
  }

  /// The input that the worker was on when it died.
  Example lastInput() const {
    if (slice.kind != Kind::Breed)
      return exampleOf(lane.caseTextOf(slice.entries[progress->begun - 1]));
    Example example = exampleOf("");
    example.lane = &lane;
    example.plan = progress->plan;
    return example;
  }

  /// Returns whether it was a repeat.
  bool noteFinding(const Verdict &verdict, int32_t parent, std::optional<Example> example) {
    Sight sight = state.ledger.record(verdict);
    if (sight.isRepeat && parent != Plan::kNone)
      ++lane.corpus[parent].repeats;
    if (sight.wantsExample && example) {
      example->key = sight.key;
      example->finding.verdict = Verdict::finding(verdict.kind, sight.signature, "");
      example->isSample = !state.ledger[sight.key].finding.empty();
      // Unreduced, these would only show a finding that is already there.
      if (example->isSample || sight.signature != verdict.signature)
        example->task = Example::Task::Reduce;
      explorer.examiner.submit(std::move(*example));
    }
    return sight.isRepeat;
  }

  void takeIn(const process::Death &death, double seconds) {
    if (progress->begun == 0)
      return count(state.stats.ownFaults, death.detail + " before the first program");
    if (death.subject.empty()) {
      Example example = lastInput();
      example.task = Example::Task::Retry;
      // Killed from outside, or stuck until its limit.
      if (death.frames.empty()) {
        example.certainDeath = death;
        progress->waste.add(progress->traits, stuckSecondsOf(state.options) / nominal::kExecution);
      }
      if (death.detail == strsignal(SIGVTALRM))
        example.certainDeath = {.detail = "an oracle overran its budget"};
      return explorer.examiner.submit(std::move(example));
    }
    Verdict verdict = verdictForDeath(death);
    Counts &counts = progress->counts;
    ++counts.deaths;
    bool isRepeat = noteFinding(verdict, progress->plan.parent, lastInput());
    if (slice.kind != Kind::Breed)
      return;
    progress->waste.add(progress->traits, isRepeat ? wasteOf(verdict.kind, limits()) : 0);
    counts.repeats += isRepeat;
    if (isRepeat)
      counts.repeatSeconds += seconds - progress->startedAt + progress->warmedUpAt;
  }

  void charge(double seconds, uint64_t newEntries) {
    Counts &counts = progress->counts;
    counts.workSeconds = seconds;
    double nominalWaste = progress->waste.waste * nominal::kExecution;
    double cost = state.cost(seconds, progress->begun * nominal::kExecution + nominalWaste +
                                          counts.solverChecks * nominal::kSolverCheck +
                                          counts.solverUnits * nominal::kSolverUnit);
    if (slice.kind == Kind::Prove) {
      counts.solverSeconds = seconds;
      state.effort.solver += cost;
    }
    state.effort.total += cost;
    lane.stats += counts;
    for (auto [ops, programs] : llvm::enumerate(progress->sizes)) {
      if (programs == 0)
        continue;
      lane.stats.sizes.resize(std::max(lane.stats.sizes.size(), ops + 1));
      lane.stats.sizes[ops] += programs;
    }
    lane.stats.seconds += (state.elapsed() - startedAt) / state.options.jobs;
    lane.standing.charge(cost, state.cost(counts.repeatSeconds, nominalWaste), newEntries);
    lane.steering.learn(progress->waste);
  }

  void giveBackFrom(uint64_t done) {
    if (slice.kind == Kind::Breed) {
      explorer.runsLeft += slice.runs - done;
      return;
    }
    std::deque<Entry> &source = sourceOf(lane, slice.kind);
    source.insert(source.begin(), slice.entries.begin() + done, slice.entries.end());
  }

  Explorer &explorer;
  State &state;
  Lane &lane;
  Slice slice;
  double startedAt;
  process::Shared<SliceProgress> progress;
};

Explorer::Explorer(State &state, Examiner &examiner)
    : state(state), examiner(examiner),
      // A resumed campaign must not make the same programs again.
      rng(kernel::mix(state.options.seed, state.earlier.executions)),
      runsLeft(state.options.runs.value_or(INT64_MAX)) {}

Slice Explorer::nextSlice(Lane &lane) {
  const Options &options = state.options;
  if (!lane.stored.empty())
    return takeFrom(lane, Kind::ReplayStored, kReplaysPerSlice);
  if (!lane.seeds.empty())
    return takeFrom(lane, Kind::ReplaySeeds, kReplaysPerSlice);
  if (!lane.unproved.empty() && state.effort.solver < options.solverShare * state.effort.total)
    return takeFrom(lane, Kind::Prove, kProofsPerSlice);

  uint64_t runs = options.check.optTool.empty() ? 100 * kRunsPerSlice : kRunsPerToolBatch;
  // Few runs are still spread over all the targets.
  if (options.runs)
    runs = std::min({runs, kRunsPerSlice, *options.runs / state.lanes.size() / 4 + 1, runsLeft});
  runsLeft -= runs;
  return {.runs = runs, .seed = rng.next()};
}

std::unique_ptr<Job> Explorer::nextJob() {
  if (runsLeft == 0)
    return nullptr;
  Lane &lane = *llvm::min_element(state.lanes, [](const Lane &one, const Lane &other) {
    return one.standing.turn() < other.standing.turn();
  });
  Slice slice = nextSlice(lane);
  slice.seconds = std::clamp(lane.standing.turn(), kShortestSlice, kLongestSlice);
  return std::make_unique<SliceJob>(*this, lane, std::move(slice));
}

} // namespace nestfuzz::campaign
