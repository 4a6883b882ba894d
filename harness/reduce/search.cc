#include "harness/reduce/search.h"

#include "harness/cause/recognizer.h"
#include "harness/check/isolated.h"
#include "harness/process/shared.h"
#include "harness/reduce/candidates.h"

#include "mlir/IR/BuiltinOps.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

#include <bitset>
#include <chrono>

namespace nestfuzz::triage {
namespace {

using Clock = std::chrono::steady_clock;

/// What a death counts as in checks: for the new child, and for each second of a limit reached.
constexpr unsigned kChecksPerCrash = 5;
constexpr double kChecksPerSecond = 400;

/// How many candidates go to a compiler in another process at once. Few while they keep killing
/// it, since each death starts it again.
constexpr size_t kFewestAtOnce = 3, kMostAtOnce = 32;

/// A child's log is a series of NUL-terminated records, each starting with one of these.
constexpr char kAboutToCheck = '?';
/// Followed by the signature to keep from then on.
constexpr char kKept = '+';

/// The known bugs whose triggers a case holds. Beyond this many, some share a bit.
using HeldBugs = std::bitset<1024>;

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
  HeldBugs held;
};

struct Pending {
  Draft draft;
  Cursor cursor;
};

/// A candidate that may be kept.
struct Success {
  const Verdict *finding;
  HeldBugs held;
};

/// Keeps the result of each candidate of a batch.
struct Results : BatchListener {
  explicit Results(size_t count) : all(count) {}
  void onResult(size_t item, llvm::Expected<CaseResult> result) override {
    all[item] = llvm::expectedToOptional(std::move(result)).value_or(CaseResult());
  }
  std::vector<CaseResult> all;
};

class Search {
public:
  Search(Checker &checker, const Draft &start, const Verdict &finding, Goal goal,
         const CheckOptions &checkOptions, const ReduceOptions &options)
      : checker(checker), maker(checker, finding.function, checkOptions.inputs),
        checkOptions(checkOptions), options(options), goal(std::move(goal)), first(finding),
        history{start}, leastAtOnce(checkOptions.compiler->isInProcess() ? 1
                                    : isWrongRun(finding)                ? kMostAtOnce
                                                                         : kFewestAtOnce),
        atOnce(leastAtOnce) {
    progress->nature = this->goal.nature;
    tried.insert(start.text());
    progress->held = findHeldBugs(start, finding);
  }

  SearchResult run() {
    std::string signature = goal.signature;
    while (isUnfinished()) {
      process::ChildResult child =
          process::Child(checkOptions.processLimits, [&](auto &log) { work(log); }).finish();
      replay(child.output);
      if (child.death)
        recover(*child.death);
    }
    return {std::move(history), progress->checks, progress->isComplete,
            goal.signature == signature ? std::nullopt : std::optional(goal)};
  }

private:
  bool isUnfinished() const {
    std::chrono::duration<double> elapsed = Clock::now() - started;
    return !progress->isComplete && progress->checks < options.maxChecks &&
           (!options.seconds || elapsed.count() < *options.seconds);
  }

  void work(llvm::raw_ostream &log) {
    isChild = true;
    while (isUnfinished()) {
      if (!std::exchange(progress->hasCountedIdleOps, true))
        progress->idleOps = maker.countIdleOps(history.back(), 0);
      Candidate made = makeCandidate();
      bool isMade = made.status == Candidate::Status::Made;
      bool endsKind = made.status == Candidate::Status::NoSuchEdit;
      bool endsRound = endsKind && progress->cursor.kind + 1 == CandidateMaker::kindsOfEdit();
      if ((endsRound || (isMade && !fitsPending(made.draft))) && tryPending(log))
        continue;
      if (endsKind) {
        turnToNextKind();
        continue;
      }
      if (isMade && tried.insert(made.draft.text()).second && !isDegenerate(made))
        pending.push_back({std::move(made.draft), progress->cursor});
      if (pending.size() < atOnce || !tryPending(log))
        ++progress->cursor.index;
    }
    tryPending(log);
  }

  bool fitsPending(const Draft &draft) const {
    return pending.empty() || pending.front().draft.header.pipeline == draft.header.pipeline;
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
  bool isDegenerate(const Candidate &made) const {
    if (!progress->idleOps)
      return false;
    std::optional<unsigned> idleOps = maker.countIdleOps(made, *progress->idleOps);
    return !idleOps || idleOps > progress->idleOps;
  }

  std::vector<CaseResult> check(llvm::ArrayRef<Pending> batch) {
    Results results(batch.size());
    if (batch.size() == 1) {
      results.onResult(0, checker.check(parseCase(batch.front().draft.text()), checkOptions));
      return std::move(results.all);
    }
    std::vector<mlir::OwningOpRef<mlir::ModuleOp>> modules;
    std::vector<BatchItem> items;
    for (const Pending &each : batch) {
      // What a printer wrote does not always parse.
      auto module = llvm::expectedToOptional(checker.parse(each.draft.program));
      modules.push_back(module ? std::move(*module) : llvm::cantFail(checker.parse("")));
      items.push_back({*modules.back(), &each.draft.header});
    }
    llvm::consumeError(checker.checkBatch(items, checkOptions, results));
    return std::move(results.all);
  }

  void announce(const Draft &draft, llvm::raw_ostream &log) {
    (log << kAboutToCheck << draft.text() << '\0').flush();
    candidate = draft;
  }

  HeldBugs findHeldBugs(const Draft &draft, const Verdict &finding) const {
    HeldBugs held;
    if (!options.known || options.known->empty())
      return held;
    Recognizer recognizer{*options.known, checker, checkOptions};
    // Only a child has just found the finding, and has parsed the draft before.
    auto module = isChild ? llvm::expectedToOptional(checker.parse(draft.program)) : std::nullopt;
    for (unsigned bug : module ? recognizer.matchQuickly(**module, draft.header, finding).bugs
                               : recognizer.recognize(parseCase(draft.text()), finding).bugs)
      held.set(bug % held.size());
    return held;
  }

  std::optional<Success> judge(const Draft &draft, const CaseResult &result) const {
    const Verdict *finding = goal.findIn(result);
    bool mustShed = !finding;
    if (mustShed) {
      finding = result.firstFinding();
      if (!finding || !options.shedsTriggers || progress->held.none() ||
          finding->blame.culprit != first.blame.culprit ||
          cause::classOf(finding->kind) != cause::classOf(first.kind))
        return std::nullopt;
    }
    HeldBugs held = findHeldBugs(draft, *finding);
    if ((held & ~progress->held).any() || (mustShed && held == progress->held))
      return std::nullopt;
    return Success{finding, held};
  }

  /// Keeps the best pending candidate that meets the goal, if one does: that with the fewest
  /// triggers, and then the shortest.
  bool tryPending(llvm::raw_ostream &log) {
    std::vector<Pending> batch = std::exchange(pending, {});
    for (const Pending &each : batch)
      announce(each.draft, log);
    progress->checks += batch.size();
    progress->isChecking = batch.size() == 1;
    std::vector<CaseResult> results = check(batch);
    progress->isChecking = false;
    std::optional<size_t> best;
    Success kept{};
    auto rankOf = [&](size_t index, const Success &success) {
      return std::pair(success.held.count(), batch[index].draft.program.size());
    };
    for (auto [index, result] : llvm::enumerate(results)) {
      std::optional<Success> success = judge(batch[index].draft, result);
      if (!success)
        continue;
      // After a success the same index names the next op, or a further step for the same number.
      if (!best)
        progress->cursor = batch[index].cursor;
      if (!best || rankOf(index, *success) < rankOf(*best, kept)) {
        best = index;
        kept = *success;
      }
    }
    atOnce = best || leastAtOnce == 1 ? leastAtOnce : std::min(2 * atOnce, kMostAtOnce);
    if (!best)
      return false;
    announce(batch[*best].draft, log);
    keep(kept);
    (log << kKept << goal.signature << '\0').flush();
    return true;
  }

  void keep(const Success &success) {
    if (!goal.isMetBy(*success.finding))
      goal.signature = success.finding->signature;
    goal.tighten(*success.finding);
    progress->held = success.held;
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
        goal.signature = record.drop_front();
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
    CaseResult result{{verdictForDeath(death)}};
    if (auto success =
            std::exchange(progress->isChecking, false) ? judge(candidate, result) : std::nullopt)
      keep(*success);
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
  const Verdict &first;
  bool isChild = false;
  std::vector<Draft> history;
  Draft candidate;
  llvm::StringSet<> tried;
  std::vector<Pending> pending;
  size_t leastAtOnce, atOnce;
};

} // namespace

SearchResult search(Checker &checker, const Draft &start, const Verdict &finding, Goal goal,
                    const CheckOptions &checkOptions, const ReduceOptions &options) {
  return Search(checker, start, finding, std::move(goal), checkOptions, options).run();
}

} // namespace nestfuzz::triage
