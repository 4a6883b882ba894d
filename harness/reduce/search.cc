#include "harness/reduce/search.h"

#include "harness/check/isolated.h"
#include "harness/process/shared.h"
#include "harness/reduce/candidates.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

#include <chrono>

namespace nestfuzz::triage {
namespace {

using Clock = std::chrono::steady_clock;

/// What a death counts as in checks: for the new child, and for each second of a limit reached.
constexpr unsigned kChecksPerCrash = 5;
constexpr double kChecksPerSecond = 400;

/// A child's log is a series of NUL-terminated records, each starting with one of these.
constexpr char kAboutToCheck = '?';
constexpr char kKept = '+';

/// Where the search stands. A child updates it in place, so it survives the child.
struct Progress {
  /// The edit in hand.
  Cursor cursor;
  bool hasRoundKeptAny = false;
  bool isChecking = false;
  bool isComplete = false;
  /// Of the last case kept, if that is defined.
  std::optional<unsigned> idleOps;
  bool hasCountedIdleOps = false;
  unsigned checks = 0;
  decltype(Goal::nature) nature;
};

class Search {
public:
  Search(Checker &checker, const Draft &start, const Verdict &finding, Goal goal,
         const CheckOptions &checkOptions, const ReduceOptions &options)
      : checker(checker), maker(checker, finding.function, checkOptions.inputs),
        checkOptions(checkOptions), options(options), goal(std::move(goal)), history{start} {
    progress->nature = this->goal.nature;
    tried.insert(start.text());
  }

  SearchResult run() {
    while (isUnfinished()) {
      process::ChildResult child =
          process::Child(checkOptions.processLimits, [&](auto &log) { work(log); }).finish();
      replay(child.output);
      if (child.death)
        recover(*child.death);
    }
    return {std::move(history), progress->checks, progress->isComplete};
  }

private:
  bool isUnfinished() const {
    std::chrono::duration<double> elapsed = Clock::now() - started;
    return !progress->isComplete && progress->checks < options.maxChecks &&
           (!options.seconds || elapsed.count() < *options.seconds);
  }

  void work(llvm::raw_ostream &log) {
    while (isUnfinished()) {
      if (!std::exchange(progress->hasCountedIdleOps, true))
        progress->idleOps = maker.countIdleOps(history.back(), 0);
      Candidate made = makeCandidate();
      if (made.status == Candidate::Status::NoSuchEdit)
        turnToNextKind();
      // After a success the same index names the next op, or a further step for the same number.
      else if (made.status == Candidate::Status::Invalid || !tryOut(made.draft, log))
        ++progress->cursor.index;
    }
  }

  Candidate makeCandidate() {
    // An edit can lead MLIR's own folders and verifiers into a loop.
    process::SubjectScope scope("reduce");
    return maker.make(history.back(), progress->cursor);
  }

  void turnToNextKind() {
    progress->cursor = {(progress->cursor.kind + 1) % CandidateMaker::kindsOfEdit(), 0};
    if (progress->cursor.kind == 0)
      progress->isComplete = !std::exchange(progress->hasRoundKeptAny, false);
  }

  /// Passes have shallow bugs on undefined programs and on code that never runs, which may share
  /// the signature of a deeper one.
  bool isDegenerate(const Draft &draft) const {
    if (!progress->idleOps)
      return false;
    std::optional<unsigned> idleOps = maker.countIdleOps(draft, *progress->idleOps);
    return !idleOps || idleOps > progress->idleOps;
  }

  bool tryOut(const Draft &draft, llvm::raw_ostream &log) {
    std::string text = draft.text();
    if (!tried.insert(text).second || isDegenerate(draft))
      return false;
    (log << kAboutToCheck << text << '\0').flush();
    candidate = draft;
    ++progress->checks;
    progress->isChecking = true;
    auto result = llvm::expectedToOptional(checker.check(parseCase(text), checkOptions));
    progress->isChecking = false;
    const Verdict *finding = result ? goal.findIn(*result) : nullptr;
    if (!finding)
      return false;
    keep(*finding);
    (log << kKept << '\0').flush();
    return true;
  }

  void keep(const Verdict &finding) {
    goal.tighten(finding);
    progress->nature = goal.nature;
    progress->hasRoundKeptAny = true;
    progress->hasCountedIdleOps = false;
    history.push_back(candidate);
  }

  /// Brings this process to where the child was.
  void replay(llvm::StringRef log) {
    goal.nature = progress->nature;
    for (llvm::StringRef record : llvm::split(log, '\0')) {
      if (record.starts_with(kKept)) {
        history.push_back(candidate);
      } else if (record.starts_with(kAboutToCheck)) {
        tried.insert(record.drop_front());
        candidate = draftOf(parseCase(record.drop_front().str()));
      }
    }
  }

  void recover(const process::Death &death) {
    bool isCrash = death.cause == process::Death::Cause::Crash;
    progress->checks +=
        isCrash ? kChecksPerCrash
                : static_cast<unsigned>(kChecksPerSecond * checkOptions.processLimits.seconds);
    Verdict verdict = verdictForDeath(death);
    if (std::exchange(progress->isChecking, false) && goal.isMetBy(verdict))
      keep(verdict);
    else
      ++progress->cursor.index;
  }

  Checker &checker;
  CandidateMaker maker;
  const CheckOptions &checkOptions;
  const ReduceOptions &options;
  Clock::time_point started = Clock::now();

  process::Shared<Progress> progress;
  Goal goal;
  std::vector<Draft> history;
  Draft candidate;
  llvm::StringSet<> tried;
};

} // namespace

SearchResult search(Checker &checker, const Draft &start, const Verdict &finding, Goal goal,
                    const CheckOptions &checkOptions, const ReduceOptions &options) {
  return Search(checker, start, finding, std::move(goal), checkOptions, options).run();
}

} // namespace nestfuzz::triage
