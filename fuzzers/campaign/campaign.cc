#include "fuzzers/campaign/campaign.h"

#include "fuzzers/campaign/batch_scheduler.h"
#include "fuzzers/campaign/console.h"
#include "harness/report/page/page.h"

#include <csignal>
#include <list>

namespace nestfuzz::campaign {
namespace {

constexpr int kStatusMilliseconds = 250;
constexpr double kStatsSeconds = 2, kPageSeconds = 30;
/// How long workers may take to end once they are asked to.
constexpr double kGraceSeconds = 5;
/// A campaign's overtime is at most as long as its time, or as this.
constexpr double kLeastOvertime = 20;

volatile std::sig_atomic_t wasInterrupted = 0;

void catchInterruptions() {
  struct sigaction action = {};
  action.sa_handler = [](int) { wasInterrupted = 1; };
  action.sa_flags = SA_RESTART;
  sigaction(SIGINT, &action, nullptr);
  sigaction(SIGTERM, &action, nullptr);
}

/// What the supervisor has set up, no worker has to. A program of each target loads its dialects.
void prepareForWorkers(const Options &options, Checker &checker) {
  checker.prepareSolver();
  generators::Rng rng(0);
  for (const targets::Target &target : options.targets)
    generators::generate(checker.context(), target.policy, rng);
}

struct Worker {
  explicit Worker(std::unique_ptr<Job> toDo)
      : job(std::move(toDo)),
        child(job->limits(), [this](llvm::raw_ostream &out) { job->work(out); }) {}

  std::unique_ptr<Job> job;
  process::Child child;
};

class Supervisor {
public:
  explicit Supervisor(State &state)
      : state(state), console(state),
        triageQueue(state, [this](const Finding &finding) { console.announce(finding); }),
        scheduler(state, triageQueue) {}

  llvm::Error run() {
    state.refreshStats();
    console.printOpening();
    llvm::Error error = supervise();
    workers.clear();
    state.refreshStats();
    if (!error)
      error = save(/*isLast=*/true);
    console.printSummary(triageQueue.unconfirmedCount());
    if (error)
      return error;
    return state.requireJudgements();
  }

private:
  llvm::Error supervise() {
    while (true) {
      stopIfDue();
      startWorkers();
      if (workers.empty())
        return llvm::Error::success();
      if (llvm::Error error = save(/*isLast=*/false))
        return error;
      console.showStatus();
      if (llvm::Error error = awaitWorkers())
        return error;
      state.refreshStats();
    }
  }

  bool isTimeUp() const { return state.elapsed() >= state.options.seconds.value_or(INFINITY); }

  void stopIfDue() {
    double seconds = state.options.seconds.value_or(INFINITY);
    bool isOvertimeUp = state.elapsed() >= seconds + std::max(seconds, kLeastOvertime);
    if (!stoppedAt && (isOvertimeUp || wasInterrupted))
      stoppedAt = state.elapsed();
    workers.remove_if([&](Worker &worker) {
      if (!stoppedAt && (!isTimeUp() || worker.job->deservesOvertime()))
        return false;
      if (worker.job->askToStop() && !(stoppedAt && isGraceOver()))
        return false;
      if (!wasInterrupted)
        worker.job->abandon();
      return true;
    });
  }

  bool isGraceOver() const { return state.elapsed() > *stoppedAt + kGraceSeconds; }

  std::unique_ptr<Job> nextJob() {
    if (stoppedAt)
      return isGraceOver() ? nullptr : triageQueue.nextJob(TriageQueue::Scope::Unsaved);
    if (auto job = isTimeUp() ? nullptr : triageQueue.nextJob(TriageQueue::Scope::Shares))
      return job;
    if (auto job = isTimeUp() ? scheduler.nextFirstJob() : scheduler.nextJob())
      return job;
    return triageQueue.nextJob(TriageQueue::Scope::Everything);
  }

  void startWorkers() {
    while (workers.size() < state.options.jobs) {
      std::unique_ptr<Job> job = nextJob();
      if (!job)
        return;
      workers.emplace_back(std::move(job));
    }
  }

  llvm::Error awaitWorkers() {
    llvm::SmallVector<process::Child *> children;
    for (Worker &worker : workers)
      children.push_back(&worker.child);
    process::Child::waitForAny(children, kStatusMilliseconds);
    for (auto worker = workers.begin(); worker != workers.end();) {
      if (!worker->child.hasEnded()) {
        ++worker;
        continue;
      }
      if (llvm::Error error = worker->job->finish(worker->child.finish()))
        return error;
      worker = workers.erase(worker);
    }
    return llvm::Error::success();
  }

  llvm::Error save(bool isLast) {
    double now = state.elapsed();
    if (!isLast && now < nextStatsAt)
      return llvm::Error::success();
    nextStatsAt = now + kStatsSeconds;
    if (llvm::Error error = state.folder.writeStats(state.stats))
      return error;
    if (!isLast && now < nextPageAt)
      return llvm::Error::success();
    nextPageAt = now + kPageSeconds;
    return triage::writePage(state.folder);
  }

  State &state;
  Console console;
  TriageQueue triageQueue;
  BatchScheduler scheduler;
  std::list<Worker> workers;
  std::optional<double> stoppedAt;
  double nextStatsAt = 0, nextPageAt = 0;
};

} // namespace

llvm::Expected<size_t> runCampaign(const Options &options, Checker &checker) {
  catchInterruptions();
  prepareForWorkers(options, checker);
  State state(options, checker);
  if (llvm::Error error = state.load())
    return error;
  if (llvm::Error error = Supervisor(state).run())
    return error;
  return countNewFindings(state);
}

} // namespace nestfuzz::campaign
