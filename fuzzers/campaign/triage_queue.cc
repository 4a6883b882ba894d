#include "fuzzers/campaign/triage_queue.h"

#include "harness/case/regression.h"

namespace nestfuzz::campaign {
namespace {

using Task = Example::Task;

/// The most of a campaign's work that each of these may take.
constexpr double kReductionShare = 0.5, kKnownReductionShare = 0.15;
constexpr double kSlowShare = 0.2, kKnownSlowShare = 0.06, kSampleShare = 0.03;

bool isSlow(const Example &example) { return campaign::isSlow(example.finding.verdict.kind); }

/// All there is to save of a death in the mutator.
std::string parentTextOf(const Example &example) {
  bool isMutant = example.fuzzed && example.plan.parent != Plan::kNone;
  return isMutant ? example.fuzzed->caseTextOf(example.fuzzed->corpus[example.plan.parent]) : "";
}

/// Whether there is a finding of its symptom, and one of the bug whose trigger it holds.
bool isTwiceFamiliar(const Finding &example, const Findings &findings) {
  auto saved = llvm::make_second_range(findings);
  return !example.knownAs.empty() && llvm::any_of(saved, [&](const Finding &each) {
    return each.knownAs == example.knownAs;
  }) && llvm::any_of(saved, [&](const Finding &each) {
    return each.verdict.signature == example.verdict.signature;
  });
}

/// Lower goes first.
auto urgencyOf(const Example &example) {
  return std::tuple(example.isSample, isSlow(example), example.task == Task::Reduce,
                    example.finding.known);
}

} // namespace

class TriageQueue::TriageJob : public Job {
public:
  TriageJob(TriageQueue &triageQueue, Example toExamine)
      : triageQueue(triageQueue), example(std::move(toExamine)) {
    triageQueue.slowJobs += isSlow(example);
    triageQueue.sampleJobs += example.isSample;
  }
  ~TriageJob() override {
    triageQueue.slowJobs -= isSlow(example);
    triageQueue.sampleJobs -= example.isSample;
  }

  process::Limits limits() const override { return triageQueue.state.options.check.processLimits; }
  void work(llvm::raw_ostream &out) override { examine(example, triageQueue.state, out); }
  bool askToStop() override { return example.task != Task::Reduce && !isSlow(example); }
  bool deservesOvertime() const override { return !example.isSample && !isSlow(example); }

  llvm::Error finish(const process::ChildResult &result) override {
    triageQueue.charge(example, result.seconds);
    if (example.task == Task::Retry)
      return triageQueue.noteOwnFault(example.certainDeath ? example.certainDeath : result.death,
                                      result.output.empty() ? parentTextOf(example)
                                                            : result.output);
    if (result.death)
      if (llvm::Error error = triageQueue.noteOwnFault(result.death, example.finding.originalText))
        return error;
    return triageQueue.conclude(example, parseTriaged(result.output));
  }

private:
  TriageQueue &triageQueue;
  Example example;
};

TriageQueue::TriageQueue(State &state, std::function<void(const Finding &)> announce)
    : state(state), announce(std::move(announce)) {
  for (const auto &[name, finding] : state.findings)
    if (!finding.reduced)
      queue.push_back({.task = Task::Reduce, .finding = finding});
}

void TriageQueue::demoteIfFamiliar(Example &example) const {
  example.isSample |= example.task == Task::Reduce && !example.key.empty() &&
                      isTwiceFamiliar(example.finding, state.findings);
}

void TriageQueue::submit(Example example) {
  demoteIfFamiliar(example);
  if (!example.key.empty())
    state.seen.open(example.key);
  queue.push_back(std::move(example));
}

llvm::Error TriageQueue::noteOwnFault(const std::optional<process::Death> &death,
                                      llvm::StringRef text) {
  if (death && death->isFromOutside) {
    count(state.stats.inconclusive, kKilledFromOutside);
    return llvm::Error::success();
  }
  // A pass that writes to freed memory may only bring the process down some programs later.
  if (!death || !death->subject.empty()) {
    count(state.stats.inconclusive, kDiedOfDamage);
    return llvm::Error::success();
  }
  std::string message =
      death->detail + (death->frames.empty() ? "" : " in " + death->frames.front());
  size_t kinds = state.stats.ownFaults.size();
  count(state.stats.ownFaults, message);
  if (text.empty() || state.stats.ownFaults.size() == kinds)
    return llvm::Error::success();
  return state.folder.write("faults/" + fileNameFor(text), text);
}

size_t TriageQueue::unconfirmedCount() const {
  return llvm::count_if(queue, [](const Example &example) {
    return isSlow(example) && example.task == Task::Confirm;
  });
}

bool TriageQueue::isDue(const Example &example, Scope scope) const {
  const Effort &effort = state.effort;
  if (example.isSample)
    return scope == Scope::Shares && sampleJobs == 0 &&
           effort.samples < kSampleShare * effort.total;
  if (isSlow(example)) {
    double limit = state.options.check.processLimits.seconds;
    return scope == Scope::Shares && slowJobs == 0 &&
           effort.slowFindings + limit / 2 <
               (example.finding.known ? kKnownSlowShare : kSlowShare) * effort.total &&
           state.elapsed() + limit < state.options.seconds.value_or(INFINITY);
  }
  if (example.task != Task::Reduce || scope == Scope::Everything)
    return true;
  double share = example.finding.known ? kKnownReductionShare : kReductionShare;
  bool isNearTheEnd = state.elapsed() > 0.85 * state.options.seconds.value_or(INFINITY);
  bool haveAllRun = llvm::all_of(state.targetStates,
                                 [](const TargetState &fuzzed) { return fuzzed.headway.hasBred; });
  return scope == Scope::Shares && haveAllRun &&
         (isNearTheEnd || effort.triage <= share * effort.total);
}

std::unique_ptr<Job> TriageQueue::nextJob(Scope scope) {
  if (scope == Scope::Unsaved)
    for (Example &example : queue)
      if (example.task == Task::Reduce && !example.key.empty() && !example.isSample)
        example.task = Task::Confirm;
  auto next = queue.end();
  for (auto at = queue.begin(); at != queue.end(); ++at)
    if (isDue(*at, scope) && (next == queue.end() || urgencyOf(*at) < urgencyOf(*next)))
      next = at;
  if (next == queue.end())
    return nullptr;
  auto job = std::make_unique<TriageJob>(*this, std::move(*next));
  queue.erase(next);
  return job;
}

void TriageQueue::charge(const Example &example, double seconds) {
  Counts &counts = state.stats.targets[example.finding.target];
  counts.workSeconds += seconds;
  (example.isSample ? counts.repeatSeconds : counts.triageSeconds) += seconds;

  Effort &effort = state.effort;
  bool isReduction = example.task == Task::Reduce;
  double cost = state.cost(seconds, isSlow(example) ? state.options.check.processLimits.seconds
                                    : isReduction   ? nominal::kReduction
                                                    : nominal::kConfirmation);
  effort.total += cost;
  if (example.isSample)
    effort.samples += cost;
  else if (isSlow(example))
    effort.slowFindings += cost;
  else
    effort.triage += cost;
}

llvm::Error TriageQueue::conclude(const Example &example, std::optional<Triaged> triaged) {
  if (!triaged) {
    if (!example.key.empty())
      state.seen.close(example.key, "");
    return llvm::Error::success();
  }
  Finding &finding = triaged->finding;
  const Finding *saved = findSameCause(state.findings, finding);
  // Reduction may give a finding another name, or show it to have another cause.
  auto former = state.findings.find(example.key.empty() ? example.finding.name() : "");
  bool isReplaced =
      former != state.findings.end() && !former->second.reduced && &former->second != saved;
  if (isReplaced) {
    state.findings.erase(former);
    if (llvm::Error error = state.folder.removeFinding(example.finding.name()))
      return error;
  }
  finding.ordinal = saved ? saved->ordinal : 1;
  while (!saved && state.findings.contains(finding.name()))
    ++finding.ordinal;
  std::string name = saved ? saved->name() : finding.name();
  if (isReplaced)
    state.seen.renameFinding(example.finding.name(), name);
  // What looked new and is not must not settle those that are.
  if (!example.key.empty())
    state.seen.close(example.key, !example.finding.known && finding.known ? "" : name);

  if (!saved || (!saved->reduced && example.task == Task::Reduce))
    return save(finding, triaged->reports);
  Finding &kept = state.findings.at(name);
  return widenTrigger(kept, finding) ? state.folder.writeFinding(kept) : llvm::Error::success();
}

llvm::Error TriageQueue::save(const Finding &finding, llvm::ArrayRef<NamedText> reports) {
  if (llvm::Error error = state.folder.writeFinding(finding, reports))
    return error;
  state.findings[finding.name()] = finding;
  state.seen.addFinding(finding);
  for (Example &waiting : queue)
    demoteIfFamiliar(waiting);
  if (finding.reduced)
    announce(finding);
  else
    queue.push_back({.task = Task::Reduce, .finding = finding});
  for (TargetState &fuzzed : state.targetStates)
    fuzzed.headway.judged += fuzzed.target.name == finding.target;
  return llvm::Error::success();
}

} // namespace nestfuzz::campaign
