#include "fuzzers/campaign/batch_scheduler.h"

#include "harness/case/regression.h"
#include "harness/check/isolated.h"
#include "harness/process/shared.h"

#include <csignal>
#include <cstring>

namespace nestfuzz::campaign {
namespace {

using Kind = Batch::Kind;

/// A target's first batches are short, so that even a short campaign gets round to all of them.
constexpr double kShortestBatch = 0.1, kLongestBatch = 1;
/// The sizes of batches that no clock may end.
constexpr uint64_t kRunsPerBatch = 500, kFirstRuns = 36;
/// For a compiler in another process, whose start must not take most of a batch's time.
constexpr double kShortestBulk = 0.4, kLongestBulk = 3;
constexpr size_t kReplaysPerBatch = 500, kProofsPerBatch = 24, kProofsPerBulk = 96;
/// The interpreter finds the first bugs sooner, so proofs get only a part of their share until
/// there has been this much work for each other target.
constexpr double kSecondsBeforeProofs = 3, kEarlyProofPart = 0.1;
/// Older entries lose their place, since proving is slower than finding.
constexpr size_t kMostUnproved = 500;

std::deque<Entry> &sourceOf(TargetState &fuzzed, Kind kind) {
  if (kind == Kind::Prove)
    return fuzzed.unproved;
  return kind == Kind::ReplayStored ? fuzzed.stored : fuzzed.seeds;
}

Batch takeFrom(TargetState &fuzzed, Kind kind, size_t most) {
  std::deque<Entry> &source = sourceOf(fuzzed, kind);
  auto end = source.begin() + std::min(most, source.size());
  Batch batch{.kind = kind,
              .entries = {std::make_move_iterator(source.begin()), std::make_move_iterator(end)}};
  source.erase(source.begin(), end);
  return batch;
}

} // namespace

class BatchScheduler::BatchJob : public Job {
public:
  BatchJob(BatchScheduler &scheduler, TargetState &fuzzed, Batch batch)
      : scheduler(scheduler), state(scheduler.state), fuzzed(fuzzed), batch(std::move(batch)),
        startedAt(state.elapsed()),
        isFirst(this->batch.kind == Kind::Breed && !std::exchange(fuzzed.headway.hasBred, true)) {}

  process::Limits limits() const override { return firstLimitsOf(state.options); }

  void work(llvm::raw_ostream &out) override {
    runBatch(batch, state.options, fuzzed, state.seen, state.checker, *progress, out);
  }

  bool askToStop() override { return progress->shouldStop = true; }
  bool deservesOvertime() const override { return isFirst; }

  void abandon() override {
    if (progress->begun == 0)
      fuzzed.headway.obstacles["the compiler did not answer in time"] += batch.size();
  }

  llvm::Error finish(const process::ChildResult &result) override {
    if (batch.kind == Kind::Breed)
      progress->counts.executions = progress->begun;
    fuzzed.headway.judged += progress->judged;
    for (BatchEvent &event : parseBatchEvents(result.output))
      if (llvm::Error error = takeIn(event))
        return error;
    if (result.death)
      takeIn(*result.death, result.seconds);
    charge(result.seconds);
    // A worker that dies before its first execution must still use something up.
    giveBackFrom(std::max<uint64_t>(progress->begun, result.death ? 1 : 0));
    return llvm::Error::success();
  }

private:
  llvm::Error takeIn(BatchEvent &event) {
    switch (event.kind) {
    case BatchEvent::Kind::Keep:
      return keep(event);
    case BatchEvent::Kind::Finding:
      noteFinding(event.finding, event.bug,
                  event.text.empty() ? std::nullopt : std::optional(exampleOf(event.text)));
      break;
    case BatchEvent::Kind::Rejected:
    case BatchEvent::Kind::Inconclusive:
      noteObstacle(event);
      break;
    case BatchEvent::Kind::Failure:
      return llvm::createStringError(event.text);
    }
    return llvm::Error::success();
  }

  void noteObstacle(const BatchEvent &event) {
    count(fuzzed.headway.obstacles, event.text);
    if (batch.kind != Kind::Breed)
      return;
    bool isRejected = event.kind == BatchEvent::Kind::Rejected;
    progress->counts.rejected += isRejected;
    count(isRejected ? state.stats.rejections : state.stats.inconclusive, event.text);
  }

  llvm::Error keep(BatchEvent &event) {
    // Another job may have reached the same features meanwhile.
    bool isNovel = !fuzzed.coverage.add(event.features).empty();
    bool isStored = batch.kind == Kind::ReplayStored;
    if (!isNovel && !isStored)
      return llvm::Error::success();
    fuzzed.stats.features = std::max(fuzzed.stats.features, fuzzed.coverage.semanticCount);
    fuzzed.stats.edges = std::max(fuzzed.stats.edges, fuzzed.coverage.edgeCount);
    if (event.isChanged)
      fuzzed.changed.push_back(fuzzed.corpus.size());
    if (event.isTriggerFree)
      fuzzed.triggerFree.push_back(fuzzed.corpus.size());
    const Entry &entry = fuzzed.corpus.emplace_back(fuzzed.entryFor(parseCase(event.text)));
    if (isStored)
      return llvm::Error::success();
    if (event.isChanged && state.options.check.oracles == Oracles::All)
      fuzzed.unproved.push_front(entry);
    if (fuzzed.unproved.size() > kMostUnproved)
      fuzzed.unproved.pop_back();
    ++fuzzed.stats.corpus;
    return state.folder.write("corpus/" + fuzzed.target.name + "/" + fileNameFor(event.text),
                              event.text);
  }

  Example exampleOf(std::string text) const {
    return {.finding = {.target = fuzzed.target.name.str(),
                        .seconds = state.earlier.seconds + state.elapsed(),
                        .executions = state.stats.executions + progress->counts.executions,
                        .originalText = std::move(text)}};
  }

  /// The input that the worker was on when it died.
  Example lastInput() const {
    if (batch.kind != Kind::Breed)
      return exampleOf(fuzzed.caseTextOf(batch.entries[progress->begun - 1]));
    Example example = exampleOf("");
    example.fuzzed = &fuzzed;
    example.plan = progress->plan;
    return example;
  }

  /// Returns whether it was a repeat.
  bool noteFinding(const Verdict &verdict, llvm::StringRef bug, std::optional<Example> example) {
    // Until it is confirmed, it may as well be a tool that never answers.
    if (isSlow(verdict.kind))
      count(fuzzed.headway.obstacles, "every program ran into a limit on time or memory");
    else
      ++fuzzed.headway.judged;
    Sight sight = state.seen.record(verdict, bug);
    scheduler.noteCause(fuzzed.target.name, verdict, bug);
    if (sight.wantsExample && example) {
      example->key = sight.key;
      example->finding.verdict = Verdict::finding(verdict.kind, sight.signature, "");
      example->finding.verdict.baseline = verdict.baseline;
      example->finding.known = sight.seemsKnown;
      example->isSample = sight.isSettled;
      example->finding.knownAs = bug;
      // Unreduced, these would only show a finding that is already there, or known.
      if (example->isSample || (sight.seemsKnown && !isSlow(verdict.kind)) ||
          sight.signature != verdict.signature)
        example->task = Example::Task::Reduce;
      scheduler.triageQueue.submit(std::move(*example));
    }
    return sight.isRepeat;
  }

  void takeIn(const process::Death &death, double seconds) {
    if (death.isFromOutside)
      return count(state.stats.inconclusive, kKilledFromOutside);
    if (progress->begun == 0)
      return count(state.stats.ownFaults, death.detail + " before the first program");
    // A pass that writes to freed memory may bring the process down only after it has returned.
    if (death.subject.empty() && progress->outlook.fatalBug &&
        death.cause == process::Death::Cause::Crash && death.detail != strsignal(SIGVTALRM))
      return count(state.stats.inconclusive, kDiedOfDamage);
    if (death.subject.empty()) {
      Example example = lastInput();
      example.task = Example::Task::Retry;
      // Stuck until its limit.
      if (death.frames.empty()) {
        example.certainDeath = death;
        progress->waste.add(progress->traits, stuckSecondsOf(state.options) / nominal::kExecution);
      }
      if (death.detail == strsignal(SIGVTALRM))
        example.certainDeath = {.detail = "an oracle overran its budget"};
      return scheduler.triageQueue.submit(std::move(example));
    }
    Verdict verdict = verdictForDeath(death);
    Counts &counts = progress->counts;
    ++counts.deaths;
    // Triage will tell whether this bug of the whole recipe is the one.
    std::optional<unsigned> bug = progress->outlook.fatalBug;
    bool isRepeat = noteFinding(verdict, bug ? state.known[*bug].name : "", lastInput());
    if (batch.kind != Kind::Breed)
      return;
    progress->waste.add(progress->traits, isRepeat ? wasteOf(verdict.kind, limits()) : 0);
    counts.repeats += isRepeat;
    if (isRepeat)
      counts.repeatSeconds += seconds - progress->startedAt + progress->warmedUpAt;
  }

  void charge(double seconds) {
    Counts &counts = progress->counts;
    counts.workSeconds = seconds;
    if (counts.executions > 0)
      fuzzed.headway.secondsEach = seconds / counts.executions;
    double nominalWaste = progress->waste.waste * nominal::kExecution;
    double cost = state.cost(seconds, progress->begun * nominal::kExecution + nominalWaste +
                                          counts.solverChecks * nominal::kSolverCheck +
                                          counts.solverUnits * nominal::kSolverUnit);
    if (batch.kind == Kind::Prove) {
      counts.solverSeconds = seconds;
      state.effort.solver += cost;
    }
    state.effort.total += cost;
    fuzzed.stats += counts;
    for (auto [ops, programs] : llvm::enumerate(progress->sizes)) {
      if (programs == 0)
        continue;
      fuzzed.stats.sizes.resize(std::max(fuzzed.stats.sizes.size(), ops + 1));
      fuzzed.stats.sizes[ops] += programs;
    }
    fuzzed.stats.seconds += (state.elapsed() - startedAt) / state.options.jobs;
    fuzzed.work += cost;
    fuzzed.steering.learn(progress->waste);
    fuzzed.firing += progress->firing;
  }

  void giveBackFrom(uint64_t done) {
    if (batch.kind == Kind::Breed) {
      scheduler.runsLeft += batch.runs - done;
      return;
    }
    std::deque<Entry> &source = sourceOf(fuzzed, batch.kind);
    source.insert(source.begin(), batch.entries.begin() + done, batch.entries.end());
  }

  BatchScheduler &scheduler;
  State &state;
  TargetState &fuzzed;
  Batch batch;
  double startedAt;
  bool isFirst;
  process::Shared<BatchProgress> progress;
};

BatchScheduler::BatchScheduler(State &state, TriageQueue &triageQueue)
    : state(state), triageQueue(triageQueue),
      // A resumed campaign must not make the same programs again.
      rng(kernel::mix(state.options.seed, state.earlier.executions)),
      runsLeft(state.options.runs.value_or(INT64_MAX)) {
  for (const auto &[name, finding] : state.findings)
    noteCause(finding.target, finding.verdict, finding.knownAs);
}

void BatchScheduler::noteCause(llvm::StringRef target, const Verdict &finding,
                               llvm::StringRef bug) {
  // What the baseline gets wrong too says nothing of where a patch went wrong.
  if (state.options.feedback == engine::Feedback::None || isExcusedByBaseline(finding))
    return;
  for (auto [index, fuzzed] : llvm::enumerate(state.targetStates))
    if (fuzzed.target.name == target)
      yield.record(index, bug.empty() ? finding.signature : bug);
}

bool BatchScheduler::isProofDue() const {
  double headStart = kSecondsBeforeProofs * (state.targetStates.size() - 1);
  double counted = std::max(kEarlyProofPart * state.effort.total, state.effort.total - headStart);
  return state.effort.solver < state.options.solverShare * counted;
}

Batch BatchScheduler::nextBatch(TargetState &fuzzed) {
  const Options &options = state.options;
  if (!fuzzed.stored.empty())
    return takeFrom(fuzzed, Kind::ReplayStored, kReplaysPerBatch);
  if (!fuzzed.seeds.empty())
    return takeFrom(fuzzed, Kind::ReplaySeeds, kReplaysPerBatch);
  if (fuzzed.unproved.size() >= (fuzzed.compilesInBulk ? kProofsPerBulk : 1) && isProofDue())
    return takeFrom(fuzzed, Kind::Prove, fuzzed.compilesInBulk ? kProofsPerBulk : kProofsPerBatch);

  uint64_t runs = fuzzed.compilesInBulk ? bulkSizeFor(fuzzed) : 100 * kRunsPerBatch;
  // Few runs are still spread over all the targets.
  if (options.runs)
    runs = std::min(kRunsPerBatch, *options.runs / state.targetStates.size() / 4 + 1);
  return breed(runs);
}

Batch BatchScheduler::breed(uint64_t runs) {
  runs = std::min(runs, runsLeft);
  runsLeft -= runs;
  return {.runs = runs, .seed = rng.next()};
}

/// No clock can end such a batch, so its size follows from the speed of the last.
uint64_t BatchScheduler::bulkSizeFor(const TargetState &fuzzed) const {
  if (fuzzed.headway.secondsEach == 0)
    return kFirstRuns;
  double seconds = std::min(std::clamp(fuzzed.work, kShortestBulk, kLongestBulk),
                            state.options.seconds.value_or(INFINITY) - state.elapsed());
  return static_cast<uint64_t>(std::max<double>(kFirstRuns, seconds / fuzzed.headway.secondsEach));
}

std::unique_ptr<Job> BatchScheduler::nextJob() {
  std::vector<double> shares = yield.sharesOf(state.targetStates.size());
  auto turnOf = [&](size_t index) {
    const TargetState &each = state.targetStates[index];
    return std::pair(each.headway.isHopeless(), each.work / shares[index]);
  };
  auto indices = llvm::to_vector(llvm::seq(shares.size()));
  TargetState &fuzzed = state.targetStates[std::ranges::min(indices, {}, turnOf)];
  if (runsLeft == 0 || fuzzed.headway.isHopeless())
    return nullptr;
  Batch batch = nextBatch(fuzzed);
  batch.seconds = std::clamp(fuzzed.work, kShortestBatch, kLongestBatch);
  return std::make_unique<BatchJob>(*this, fuzzed, std::move(batch));
}

std::unique_ptr<Job> BatchScheduler::nextFirstJob() {
  for (TargetState &fuzzed : state.targetStates) {
    if (!fuzzed.headway.hasBred && runsLeft > 0) {
      Batch batch = breed(kFirstRuns);
      batch.seconds = kShortestBatch;
      return std::make_unique<BatchJob>(*this, fuzzed, std::move(batch));
    }
  }
  return nullptr;
}

} // namespace nestfuzz::campaign
