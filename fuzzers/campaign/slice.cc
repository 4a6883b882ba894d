#include "fuzzers/campaign/slice.h"

#include "fuzzers/engine/edges.h"
#include "harness/compiler/external_tool.h"

#include <sys/resource.h>
#include <sys/time.h>

namespace nestfuzz::campaign {
namespace {

using Event = SliceEvent::Kind;

struct Input {
  engine::Specimen specimen;
  Plan plan;
  /// What an external tool made of it, and its part of the batch's time.
  std::optional<subjects::ToolOutcome> toolOutcome;
  double toolSeconds = 0;
};

class SliceRunner {
public:
  SliceRunner(const Slice &slice, const Options &options, Lane &lane, Ledger &ledger,
              Checker &checker, SliceProgress &progress, llvm::raw_ostream &events)
      : slice(slice), options(options), lane(lane), ledger(ledger), checker(checker),
        progress(progress), events(events), nursery(lane, checker), rng(slice.seed),
        check(engine::optionsForFuzzing(options.check)) {
    check.subject = lane.target.subject;
    check.pipeline.clear();
    if (slice.kind == Slice::Kind::Prove)
      check.oracles = Oracles::Z3;
  }

  void runInProcess() {
    for (uint64_t index = 0; index < slice.size() && !isOver(); ++index) {
      Plan plan = isBreeding() ? nursery.plan(rng) : Plan{};
      begin(plan);
      Input input = make(index, plan);
      execute(input);
    }
  }

  /// One pipeline serves a whole batch of new programs, so that the tool starts once.
  llvm::Error runThroughTool() {
    uint64_t pipelineSeed = nursery.drawPipelineSeed(rng);
    std::vector<Input> inputs;
    for (uint64_t index = 0; index < slice.size(); ++index) {
      Plan plan = isBreeding() ? nursery.plan(rng) : Plan{};
      plan.pipelineSeed = pipelineSeed;
      inputs.push_back(make(index, plan));
    }
    std::map<std::string, std::vector<Input *>> batches;
    for (Input &input : inputs)
      if (input.specimen.module)
        batches[input.specimen.header.pipeline].push_back(&input);
    for (const auto &[pipeline, batch] : batches)
      if (llvm::Error error = runBatch(pipeline, batch))
        return error;
    for (Input &input : inputs) {
      begin(input.plan);
      execute(input);
    }
    return llvm::Error::success();
  }

  void emit(const SliceEvent &event) { writeSliceEvent(event, events); }

private:
  bool isBreeding() const { return slice.kind == Slice::Kind::Breed; }

  bool isOver() const {
    return progress.shouldStop || (!options.runs && progress.startedAt > slice.seconds);
  }

  void begin(const Plan &plan) {
    // The limits cover only MLIR. This ends a worker whose own code, or Z3, is stuck.
    itimerval stuck{.it_value = {.tv_sec = stuckSecondsOf(options)}};
    setitimer(ITIMER_VIRTUAL, &stuck, nullptr);
    progress.plan = plan;
    progress.traits.reset();
    progress.startedAt = processorSeconds();
    if (++progress.begun == 2)
      progress.warmedUpAt = progress.startedAt;
  }

  /// The module is null for a stored file that is no program within the target's limits.
  Input make(uint64_t index, const Plan &plan) {
    if (isBreeding())
      return {nursery.make(plan), plan};
    const Entry &entry = slice.entries[index];
    auto module = llvm::expectedToOptional(checker.parse(entry.text));
    if (!module)
      return {};
    return {{std::move(*module), engine::headerFor(lane.target, entry.pipeline)}};
  }

  llvm::Error runBatch(const std::string &pipeline, llvm::ArrayRef<Input *> batch) {
    std::vector<std::string> programs;
    for (Input *input : batch)
      programs.push_back(checker.toolInput(*input->specimen.module));
    double start = processorSeconds();
    auto outcomes =
        subjects::runExternalTool(check.optTool, pipeline, programs, firstLimitsOf(options));
    if (!outcomes)
      return outcomes.takeError();
    double seconds = processorSeconds() - start;
    // A death costs about as much as starting the tool, which is most of a batch.
    auto weightOf = [](const subjects::ToolOutcome &outcome) {
      return outcome.status == subjects::ToolOutcome::Status::Died ? 50 : 1;
    };
    double weights = 0;
    for (const subjects::ToolOutcome &outcome : *outcomes)
      weights += weightOf(outcome);
    for (auto [input, outcome] : llvm::zip(batch, *outcomes)) {
      input->toolSeconds = seconds * weightOf(outcome) / weights;
      input->toolOutcome = std::move(outcome);
    }
    return llvm::Error::success();
  }

  void execute(Input &input) {
    engine::Specimen &specimen = input.specimen;
    if (!specimen.module)
      return;
    progress.traits = lane.steering.traitsOf(specimen.features, specimen.header.pipeline);
    check.toolOutcome = input.toolOutcome ? &*input.toolOutcome : nullptr;
    engine::FeatureCollector collector;
    engine::clearEdgeCounters();
    auto result = checker.checkModule(*specimen.module, specimen.header, check, &collector);
    double wasted = 0;
    if (!result) {
      std::string message = llvm::toString(result.takeError());
      if (isBreeding())
        emit({Event::Rejected, input.toolOutcome ? input.toolOutcome->text : message});
      wasted = 1;
    } else {
      count(input, *result, collector.isValid);
      if (result->firstFinding())
        wasted = reportFindings(input, *result);
      else if (collector.isValid && slice.kind != Slice::Kind::Prove)
        keepIfNovel(specimen, result->changed, std::move(collector.features));
    }
    if (isBreeding())
      progress.waste.add(progress.traits, wasted);
  }

  void count(const Input &input, const CaseResult &result, bool isValid) {
    Counts &counts = progress.counts;
    if (slice.kind == Slice::Kind::Prove) {
      ++counts.solverChecks;
      counts.solverUnits += result.solverUnits;
      counts.proved += llvm::all_of(result.verdicts, [](const Verdict &verdict) {
        return verdict.outcome == Outcome::Ok &&
               (verdict.strength == Strength::Proved || verdict.strength == Strength::Unchanged);
      });
    }
    if (!isBreeding())
      return;
    bool isFresh = input.plan.parent == Plan::kNone;
    counts.valid += isValid;
    counts.changed += result.changed;
    counts.fresh += isFresh;
    counts.freshValid += isFresh && isValid;
    size_t ops = 0;
    input.specimen.module.get().getBody()->walk([&](mlir::Operation *) { ++ops; });
    ++progress.sizes[std::min(ops, progress.sizes.size() - 1)];
    for (const Verdict &verdict : result.verdicts)
      if (verdict.outcome == Outcome::Inconclusive)
        emit({Event::Inconclusive, verdict.reason});
  }

  /// Returns the waste, which is none unless every finding is a repeat.
  double reportFindings(const Input &input, const CaseResult &result) {
    bool isRepeat = true;
    for (const Verdict &verdict : result.verdicts) {
      if (!verdict.isFinding())
        continue;
      Sight sight = ledger.record(verdict);
      isRepeat &= sight.isRepeat;
      SliceEvent event{.kind = Event::Finding,
                       .finding = Verdict::finding(verdict.kind, verdict.signature, ""),
                       .parent = input.plan.parent};
      event.finding.alsoSeen = verdict.alsoSeen;
      if (sight.wantsExample) {
        ledger.open(sight.key);
        event.text = engine::printCase(input.specimen);
      }
      emit(event);
    }
    FindingKind kind = result.firstFinding()->kind;
    progress.counts.deaths += kind >= FindingKind::Crash;
    if (!isRepeat)
      return 0;
    progress.counts.repeats += isBreeding();
    progress.counts.repeatSeconds += processorSeconds() - progress.startedAt + input.toolSeconds;
    return wasteOf(kind, firstLimitsOf(options));
  }

  void keepIfNovel(const engine::Specimen &specimen, bool changed, std::vector<uint32_t> features) {
    if (!engine::usesSemantics(options.feedback))
      features.clear();
    if (engine::usesEdges(options.feedback))
      engine::collectEdgeFeatures(engine::kSemanticFeatures, features);
    features = lane.coverage.add(features);
    if (features.empty() && slice.kind != Slice::Kind::ReplayStored)
      return;
    bool isWorthProving = changed && options.check.oracles == Oracles::All;
    emit({Event::Keep, engine::printCase(specimen), std::move(features), isWorthProving});
  }

  const Slice &slice;
  const Options &options;
  Lane &lane;
  Ledger &ledger;
  Checker &checker;
  SliceProgress &progress;
  llvm::raw_ostream &events;
  Nursery nursery;
  generators::Rng rng;
  CheckOptions check;
};

} // namespace

void runSlice(const Slice &slice, const Options &options, Lane &lane, Ledger &ledger,
              Checker &checker, SliceProgress &progress, llvm::raw_ostream &events) {
  SliceRunner runner(slice, options, lane, ledger, checker, progress, events);
  if (options.check.optTool.empty())
    runner.runInProcess();
  else if (llvm::Error error = runner.runThroughTool())
    runner.emit({Event::Failure, llvm::toString(std::move(error))});
}

double wasteOf(FindingKind kind, const process::Limits &limits) {
  if (isSlow(kind))
    return limits.seconds / nominal::kExecution;
  // Naming a cause takes a traced run of each program.
  return kind == FindingKind::Crash ? nominal::kRecovery / nominal::kExecution : 2;
}

double processorSeconds() {
  double seconds = 0;
  for (int who : {RUSAGE_SELF, RUSAGE_CHILDREN}) {
    rusage usage;
    getrusage(who, &usage);
    seconds += usage.ru_utime.tv_sec + usage.ru_stime.tv_sec +
               (usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) * 1e-6;
  }
  return seconds;
}

} // namespace nestfuzz::campaign
