#include "fuzzers/campaign/batch.h"

#include "fuzzers/engine/edges.h"
#include "harness/cause/recognizer.h"

#include <sys/resource.h>
#include <sys/time.h>

namespace nestfuzz::campaign {
namespace {

using Event = BatchEvent::Kind;

/// A tool starts once for each pipeline, and a campaign should still try many.
constexpr uint64_t kProgramsPerPipeline = 96;
/// A program that a tool refuses costs two more starts, and is never worth them.
constexpr double kWasteOfRejection = 20;

/// Programs without a trigger are rare for some passes, so one feature in this many counts again
/// in them.
constexpr uint32_t kTriggerFreeSpacing = 8;

struct Input : Made {
  Plan plan;
  engine::FeatureCollector collector;
};

class BatchRunner : BatchListener {
public:
  BatchRunner(const Batch &batch, const Options &options, TargetState &fuzzed, SeenSignatures &seen,
              Checker &checker, BatchProgress &progress, llvm::raw_ostream &events)
      : batch(batch), options(options), fuzzed(fuzzed), seen(seen), checker(checker),
        progress(progress), events(events), maker(fuzzed, checker), rng(batch.seed),
        check(engine::optionsForFuzzing(options.check)) {
    check.subject = fuzzed.target.subject;
    check.pipeline.clear();
    check.processLimits = firstLimitsOf(options);
    if (batch.kind == Batch::Kind::Prove)
      check.oracles = Oracles::Z3;
    // Starting a tool for each pass before the one at fault would take most of the time.
    if (fuzzed.compilesInBulk)
      matching.compiler = forkedCompiler();
    matching.processLimits = check.processLimits;
  }

  void runOneByOne() {
    for (uint64_t index = 0; index < batch.size() && !isOver(); ++index) {
      Plan plan = isBreeding() ? maker.plan(progress.counts, rng) : Plan{};
      begin(plan);
      Input input = make(index, plan);
      engine::Specimen &specimen = input.specimen;
      if (specimen.module)
        conclude(input,
                 checker.checkModule(*specimen.module, specimen.header, check, &watch(input)));
    }
  }

  /// Programs that follow each other under one pipeline go to the compiler together.
  llvm::Error runInBulk() {
    uint64_t pipelineSeed = 0;
    for (uint64_t index = 0; index < batch.size(); ++index) {
      if (index % kProgramsPerPipeline == 0)
        pipelineSeed = maker.drawPipelineSeed(rng);
      Plan plan = isBreeding() ? maker.plan(progress.counts, rng) : Plan{};
      plan.pipelineSeed = pipelineSeed;
      Input input = make(index, plan);
      if (!group.empty() && input.specimen.header.pipeline != group.back().specimen.header.pipeline)
        if (llvm::Error error = runGroup())
          return error;
      if (group.empty() && progress.shouldStop)
        break;
      if (input.specimen.module)
        group.push_back(std::move(input));
      else
        begin(plan);
    }
    return runGroup();
  }

  void emit(const BatchEvent &event) { writeBatchEvent(event, events); }

private:
  bool isBreeding() const { return batch.kind == Batch::Kind::Breed; }

  bool isOver() const {
    return progress.shouldStop || isHeapSuspect ||
           (!options.runs && progress.startedAt > batch.seconds);
  }

  /// The limits cover only MLIR. This ends a worker whose own code, or Z3, is stuck; 0 is never.
  static void giveUpAfter(time_t seconds) {
    itimerval stuck{.it_value = {.tv_sec = seconds}};
    setitimer(ITIMER_VIRTUAL, &stuck, nullptr);
  }

  void begin(const Plan &plan) {
    giveUpAfter(stuckSecondsOf(options));
    progress.plan = plan;
    progress.traits.reset();
    progress.outlook = {};
    progress.startedAt = processorSeconds();
    if (++progress.begun == 2)
      progress.warmedUpAt = progress.startedAt;
  }

  /// The module is null for a stored file that is no program within the target's limits.
  Input make(uint64_t index, const Plan &plan) {
    if (isBreeding())
      return {maker.make(plan), plan};
    const Entry &entry = batch.entries[index];
    auto module = llvm::expectedToOptional(checker.parse(entry.text));
    if (!module)
      return {};
    CaseHeader header = engine::headerFor(fuzzed.target, entry.pipeline);
    Outlook outlook = fuzzed.known.foresee(**module, stepsOf(header));
    return {{{std::move(*module), std::move(header)}, outlook}};
  }

  llvm::Error runGroup() {
    std::vector<BatchItem> items;
    items.reserve(group.size());
    for (Input &input : group)
      items.push_back({*input.specimen.module, &input.specimen.header});
    giveUpAfter(0);
    llvm::Error error = checker.checkBatch(items, check, *this);
    group.clear();
    giveUpAfter(0);
    return error;
  }

  CheckObserver *onStart(size_t item) override {
    begin(group[item].plan);
    return &watch(group[item]);
  }

  void onResult(size_t item, llvm::Expected<CaseResult> result) override {
    // Those with a finding are told last, and their time has gone by then.
    progress.startedAt = processorSeconds();
    conclude(group[item], std::move(result));
  }

  CheckObserver &watch(Input &input) {
    progress.traits = traitsOf(input);
    progress.outlook = input.outlook;
    engine::clearEdgeCounters();
    return input.collector;
  }

  Traits traitsOf(const Input &input) const {
    return fuzzed.steering.traitsOf(input.specimen.features, input.specimen.header.pipeline);
  }

  /// As a user's kernel of a real size is, and so its mutants.
  bool isTooLargeToRun(const CaseResult &result) const {
    return fuzzed.usersSeeds > 0 && options.check.oracles == Oracles::All &&
           check.oracles == Oracles::Trace && !result.firstFinding() &&
           llvm::any_of(result.verdicts, [](const Verdict &verdict) {
             return verdict.outcome == Outcome::Inconclusive;
           });
  }

  llvm::Expected<CaseResult> prove(Input &input) {
    CheckOptions proving = check;
    proving.oracles = Oracles::All;
    auto result = checker.checkModule(*input.specimen.module, input.specimen.header, proving);
    input.collector.isValid |= result && llvm::any_of(result->verdicts, [](const Verdict &each) {
                                 return each.outcome != Outcome::Inconclusive;
                               });
    return result;
  }

  void conclude(Input &input, llvm::Expected<CaseResult> result) {
    double wasted = 0;
    if (result && isTooLargeToRun(*result))
      result = prove(input);
    if (!result) {
      emit({Event::Rejected, llvm::toString(result.takeError())});
      wasted = kWasteOfRejection;
    } else {
      count(input, *result, input.collector.isValid);
      // A pass that leaves the users of an erased value has written to freed memory.
      isHeapSuspect |= isBreeding() && result->firstFinding() &&
                       cause::mayUseErasedValue(*result->firstFinding());
      if (result->firstFinding())
        wasted = reportFindings(input, *result);
      else if (input.collector.isValid && batch.kind != Batch::Kind::Prove)
        keepIfNovel(input, result->changed);
    }
    if (isBreeding())
      progress.waste.add(fuzzed.compilesInBulk ? traitsOf(input) : progress.traits, wasted);
  }

  void count(const Input &input, const CaseResult &result, bool isValid) {
    Counts &counts = progress.counts;
    progress.judged += isValid && !result.firstFinding();
    if (batch.kind == Batch::Kind::Prove) {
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
    counts.triggerFree += !input.outlook.holdsTrigger;
    counts.triggerFreeChanged += !input.outlook.holdsTrigger && result.changed;
    counts.fresh += isFresh;
    if (isFresh && !input.plan.isAimed && !input.plan.avoidsTriggers)
      progress.firing.add(input.specimen.features, result.changed);
    counts.freshValid += isFresh && isValid;
    size_t ops = 0;
    input.specimen.module.get().getBody()->walk([&](mlir::Operation *) { ++ops; });
    ++progress.sizes[std::min(ops, progress.sizes.size() - 1)];
    for (const Verdict &verdict : result.verdicts)
      if (verdict.outcome == Outcome::Inconclusive)
        emit({Event::Inconclusive, verdict.reason});
  }

  /// Of the other divergences in the same run, lists only those that no trigger accounts for.
  BatchEvent describe(const Input &input, Verdict verdict) const {
    BatchEvent event{.kind = Event::Finding,
                     .finding = Verdict::finding(verdict.kind, verdict.signature, "")};
    event.finding.baseline = verdict.baseline;
    Recognizer recognizer{fuzzed.known, checker, matching};
    auto match = [&] {
      return recognizer.matchQuickly(*input.specimen.module, input.specimen.header, verdict).best;
    };
    auto nameOfBug = [&](unsigned bug) { return llvm::StringRef(fuzzed.known[bug].name); };
    if (BugSet bugs = match(); !bugs.empty())
      event.bug = seen.chooseAmong(llvm::map_to_vector(bugs, nameOfBug), verdict);
    for (const std::string &other : verdict.alsoSeen) {
      verdict.signature = other;
      if (match().empty())
        event.finding.alsoSeen.push_back(other);
    }
    return event;
  }

  /// Returns the waste, which is none unless every finding is a repeat.
  double reportFindings(const Input &input, const CaseResult &result) {
    bool isRepeat = true;
    for (const Verdict &verdict : result.verdicts) {
      if (!verdict.isFinding())
        continue;
      BatchEvent event = describe(input, verdict);
      Sight sight = seen.record(event.finding, event.bug);
      isRepeat &= sight.isRepeat;
      if (sight.wantsExample) {
        seen.open(sight.key);
        event.text = engine::printCase(input.specimen);
      }
      emit(event);
    }
    FindingKind kind = result.firstFinding()->kind;
    progress.counts.deaths += kind >= FindingKind::Crash;
    if (!isRepeat)
      return 0;
    progress.counts.repeats += isBreeding();
    progress.counts.repeatSeconds += processorSeconds() - progress.startedAt;
    return wasteOf(kind, firstLimitsOf(options));
  }

  void keepIfNovel(const Input &input, bool changed) {
    bool isTriggerFree = changed && !input.outlook.holdsTrigger && !fuzzed.known.empty();
    std::vector<uint32_t> features;
    if (engine::usesSemantics(options.feedback)) {
      features = input.collector.features;
      for (uint32_t feature : input.collector.features)
        if (isTriggerFree && feature % kTriggerFreeSpacing == 0)
          features.push_back(kernel::mix(feature, 0) % engine::kSemanticFeatures);
    }
    if (engine::usesEdges(options.feedback))
      engine::collectEdgeFeatures(engine::kSemanticFeatures, features);
    features = fuzzed.coverage.add(features);
    if (features.empty() && batch.kind != Batch::Kind::ReplayStored)
      return;
    emit({Event::Keep, engine::printCase(input.specimen), std::move(features), changed,
          isTriggerFree});
  }

  const Batch &batch;
  const Options &options;
  TargetState &fuzzed;
  SeenSignatures &seen;
  Checker &checker;
  BatchProgress &progress;
  llvm::raw_ostream &events;
  InputMaker maker;
  generators::Rng rng;
  CheckOptions check, matching;
  std::vector<Input> group;
  bool isHeapSuspect = false;
};

} // namespace

void runBatch(const Batch &batch, const Options &options, TargetState &fuzzed, SeenSignatures &seen,
              Checker &checker, BatchProgress &progress, llvm::raw_ostream &events) {
  BatchRunner runner(batch, options, fuzzed, seen, checker, progress, events);
  if (!fuzzed.compilesInBulk)
    runner.runOneByOne();
  else if (llvm::Error error = runner.runInBulk())
    runner.emit({Event::Failure, llvm::toString(std::move(error))});
}

double wasteOf(FindingKind kind, const process::Limits &limits) {
  if (isSlow(kind))
    return limits.seconds / nominal::kExecution;
  // Other repeats cost little, and rarer bugs lie where they do.
  return kind == FindingKind::Crash ? nominal::kRecovery / nominal::kExecution : 0;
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
