#include "fuzzers/campaign/examiner.h"

namespace nestfuzz::campaign {
namespace {

using Task = Example::Task;

/// The most of a campaign's work that each of these may take.
constexpr double kReductionShare = 0.5, kKnownReductionShare = 0.25;
constexpr double kSlowShare = 0.2, kSampleShare = 0.04;

bool isSlow(const Example &example) { return campaign::isSlow(example.finding.verdict.kind); }

/// All there is to save of a death in the mutator.
std::string parentTextOf(const Example &example) {
  bool isMutant = example.lane && example.plan.parent != Plan::kNone;
  return isMutant ? example.lane->caseTextOf(example.lane->corpus[example.plan.parent]) : "";
}

/// Lower goes first.
auto urgencyOf(const Example &example) {
  return std::tuple(example.isSample, isSlow(example), example.task == Task::Reduce,
                    example.finding.known);
}

} // namespace

class Examiner::ExaminationJob : public Job {
public:
  ExaminationJob(Examiner &examiner, Example toExamine)
      : examiner(examiner), example(std::move(toExamine)) {
    examiner.slowJobs += isSlow(example);
    examiner.sampleJobs += example.isSample;
  }
  ~ExaminationJob() override {
    examiner.slowJobs -= isSlow(example);
    examiner.sampleJobs -= example.isSample;
  }

  process::Limits limits() const override { return examiner.state.options.check.processLimits; }
  void work(llvm::raw_ostream &out) override { examine(example, examiner.state, out); }
  bool askToStop() override { return example.task != Task::Reduce && !isSlow(example); }

  llvm::Error finish(const process::ChildResult &result) override {
    examiner.charge(example, result.seconds);
    if (example.task == Task::Retry)
      return examiner.noteOwnFault(example.certainDeath ? example.certainDeath : result.death,
                                   result.output.empty() ? parentTextOf(example) : result.output);
    if (result.death)
      if (llvm::Error error = examiner.noteOwnFault(result.death, example.finding.originalText))
        return error;
    return examiner.conclude(example, parseExamined(result.output));
  }

private:
  Examiner &examiner;
  Example example;
};

Examiner::Examiner(State &state, std::function<void(const Finding &)> announce)
    : state(state), announce(std::move(announce)) {
  for (const auto &[signature, finding] : state.findings)
    if (!finding.reduced)
      queue.push_back({.task = Task::Reduce, .finding = finding});
}

void Examiner::submit(Example example) {
  if (!example.key.empty())
    state.ledger.open(example.key);
  example.finding.known = state.options.known.find(example.finding.verdict.signature) != nullptr;
  queue.push_back(std::move(example));
}

llvm::Error Examiner::noteOwnFault(const std::optional<process::Death> &death,
                                   llvm::StringRef text) {
  // A pass that writes to freed memory may only bring the process down some programs later.
  if (!death || !death->subject.empty()) {
    count(state.stats.inconclusive, "a worker died of damage done by an earlier program");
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

size_t Examiner::unconfirmedCount() const {
  return llvm::count_if(queue, [](const Example &example) {
    return isSlow(example) && example.task == Task::Confirm;
  });
}

bool Examiner::isDue(const Example &example, Scope scope) const {
  const Effort &effort = state.effort;
  if (example.isSample)
    return scope == Scope::Shares && sampleJobs == 0 &&
           effort.samples < kSampleShare * effort.total;
  if (isSlow(example)) {
    double limit = state.options.check.processLimits.seconds;
    return scope == Scope::Shares && slowJobs == 0 &&
           effort.slowFindings + limit / 2 < kSlowShare * effort.total &&
           state.elapsed() + limit < state.options.seconds.value_or(INFINITY);
  }
  if (example.task != Task::Reduce || scope == Scope::Everything)
    return true;
  double share = example.finding.known ? kKnownReductionShare : kReductionShare;
  bool isNearTheEnd = state.elapsed() > 0.85 * state.options.seconds.value_or(INFINITY);
  bool haveAllRun =
      llvm::all_of(state.lanes, [](const Lane &lane) { return lane.stats.executions; });
  return scope == Scope::Shares && haveAllRun &&
         (isNearTheEnd || effort.triage <= share * effort.total);
}

std::unique_ptr<Job> Examiner::nextJob(Scope scope) {
  auto next = queue.end();
  for (auto at = queue.begin(); at != queue.end(); ++at)
    if (isDue(*at, scope) && (next == queue.end() || urgencyOf(*at) < urgencyOf(*next)))
      next = at;
  if (next == queue.end())
    return nullptr;
  auto job = std::make_unique<ExaminationJob>(*this, std::move(*next));
  queue.erase(next);
  return job;
}

void Examiner::charge(const Example &example, double seconds) {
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

/// A name that reduction replaces, such as one for several passes, was only provisional.
llvm::Error Examiner::dropIfUnreduced(const std::string &signature, const std::string &successor) {
  auto provisional = state.findings.find(signature);
  if (provisional == state.findings.end() || provisional->second.reduced)
    return llvm::Error::success();
  state.findings.erase(provisional);
  state.ledger.renameFinding(signature, successor);
  return state.folder.removeFinding(signature);
}

llvm::Error Examiner::conclude(const Example &example, std::optional<Examined> examined) {
  std::string signature = examined ? examined->finding.verdict.signature : "";
  if (!example.key.empty())
    state.ledger.close(example.key, signature);
  if (!examined)
    return llvm::Error::success();

  const Finding &finding = examined->finding;
  auto saved = state.findings.find(signature);
  bool isFirst = saved == state.findings.end();
  if (isFirst || (!saved->second.reduced && example.task == Task::Reduce)) {
    if (llvm::Error error = state.folder.writeFinding(finding, examined->reports))
      return error;
    state.findings[signature] = finding;
    state.ledger.addFinding(signature);
    if (example.task == Task::Confirm)
      queue.push_back({.task = Task::Reduce, .finding = finding});
    if (finding.reduced)
      announce(finding);
    for (Lane &lane : state.lanes)
      if (finding.reduced && !finding.known && finding.reducesTo.empty() &&
          lane.target.name == finding.target)
        lane.standing.rewardFinding();
  }
  const std::string &savedAs = example.finding.verdict.signature;
  if (example.key.empty() && savedAs != signature)
    return dropIfUnreduced(savedAs, signature);
  return llvm::Error::success();
}

} // namespace nestfuzz::campaign
