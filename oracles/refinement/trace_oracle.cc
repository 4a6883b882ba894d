#include "oracles/refinement/trace_oracle.h"

#include "oracles/interpreter/lane.h"
#include "oracles/refinement/assumptions.h"
#include "oracles/refinement/boundaries.h"
#include "oracles/refinement/changes.h"
#include "oracles/refinement/run_comparer.h"
#include "oracles/refinement/variations.h"

namespace nestfuzz {
namespace {

using interpreter::Lane;
using interpreter::Run;

/// The steps that the original may take for variations of an input.
constexpr uint64_t kVariationSteps = 400'000;
constexpr uint64_t kQuickDraws = 2, kThoroughDraws = 96;
/// A thorough search makes a second one, with longer loops, before it gives up on a loop.
constexpr int64_t kLongerTripFactor = 15;
/// ... and with only so many more cells, since a buffer of three such sizes would take seconds.
constexpr uint64_t kCellsForLongerTrips = 1 << 20;

Verdict interfaceChanged() {
  return Verdict::inconclusive("the types or attributes of the arguments, results, globals or "
                               "external functions changed");
}

/// Whether a limit ended `run` while a `while` kept asking the outside whether to go on.
bool isStillWaiting(const kernel::Program &program, const Run &run) {
  constexpr size_t kManyTimes = 50;
  if (run.fault->kind != interpreter::FaultKind::Limit || run.events.size() < kManyTimes)
    return false;
  bool isWaiting = false;
  for (const kernel::Function &function : program.functions)
    kernel::walk(function.body, [&](const kernel::Instruction &loop) {
      if (loop.opcode != kernel::Opcode::While || run.trips[loop.op] < kManyTimes)
        return;
      kernel::walk(loop.regions.front(), [&](const kernel::Instruction &inner) {
        isWaiting |= inner.opcode == kernel::Opcode::Opaque && !inner.results.empty();
      });
    });
  return isWaiting;
}

/// Whether `run` returned, passed on or stored anything that is not poison or uninitialised.
bool yieldsAValue(const interpreter::Interpreter &engine, const kernel::Input &input,
                  const Run &run) {
  auto isValue = [](const Lane &lane) {
    return lane.isDefined() || interpreter::givenBits(lane) != 0;
  };
  auto holdsValue = [&](const interpreter::Observed &observed) {
    return llvm::any_of(observed.lanes, isValue);
  };
  if (llvm::any_of(run.results, holdsValue) || llvm::any_of(run.events, [&](const auto &event) {
        return llvm::any_of(event.operands, holdsValue);
      }))
    return true;
  Run start = engine.run(input, {.limits = {.steps = 0, .cells = UINT64_MAX}});
  for (auto [initial, last] : llvm::zip(start.allocations, run.allocations))
    for (auto [old, now] : llvm::zip(initial.cells, last.cells))
      if (old.bits != now.bits && isValue(now))
        return true;
  return false;
}

/// Gathers the judgements of many inputs into one verdict.
class Trial {
public:
  Trial(const kernel::Program &before, const kernel::Program &after, const InputOptions &options,
        RunObserver observe)
      : before(before), after(after), options(options), observe(observe),
        comparer(before, after, options.limits, options.leaks),
        variesGlobals(changesInitialValues(before, after)), ranBefore(before.ops.size()),
        ranAfter(after.ops.size()) {}

  Verdict run() {
    InputSearch found = search(options);
    if (!finding && !agreed.empty() && isThorough() && findIdleLoop()) {
      InputOptions longer = options;
      longer.longTrip *= kLongerTripFactor;
      longer.definedRuns /= 3;
      longer.limits.cells = std::min(options.limits.cells, firstCells + kCellsForLongerTrips);
      found.summary += "; then " + search(longer).summary;
    }
    if (!finding && first)
      tryVariations();
    Verdict verdict = conclude(found);
    verdict.tried = std::move(found.summary);
    return verdict;
  }

private:
  bool isThorough() const { return options.definedRuns >= kThoroughRuns; }

  InputSearch search(const InputOptions &inputs) {
    return searchInputs(comparer.original, inputs, [&](const kernel::Input &input, const Run &run) {
      if (observe)
        observe(run);
      if (!isComplete(run)) {
        waitsInVain |= isStillWaiting(before, run);
        return true;
      }
      Judgement judgement = comparer.judge(input, run);
      ++judged;
      if (!first && !run.fault) {
        first = input;
        firstSteps = run.steps;
        for (const interpreter::Allocation &allocation : run.allocations)
          firstCells += allocation.cells.size();
      }
      if (judgement.verdict.outcome == Outcome::Ok)
        noteAgreement(input, run, judgement);
      if (note(std::move(judgement)) && variesGlobals) {
        judgement = comparer.judge(atFirstCall(before, input));
        variedGlobals |= judgement.doubt == Doubt::None;
        noteVariation(std::move(judgement));
      }
      return !finding;
    });
  }

  void noteAgreement(const kernel::Input &input, const Run &run, const Judgement &judgement) {
    if (run.fault) {
      ++agreedAborts;
      return;
    }
    agreed.push_back(input);
    isPartlyVacuous |= judgement.isPartlyVacuous;
    for (auto [op, trips] : llvm::enumerate(run.trips))
      ranBefore[op] = ranBefore[op] || trips > 0;
    for (auto [op, trips] : llvm::enumerate(judgement.trips))
      ranAfter[op] = ranAfter[op] || trips > 0;
  }

  /// Returns whether there is still no finding.
  bool note(Judgement judgement) {
    if (judgement.verdict.isFinding())
      finding = std::move(judgement.verdict);
    else if (judgement.doubt > gravest.doubt)
      gravest = std::move(judgement);
    return !finding;
  }

  /// A variation may well leave the original undefined, or too long.
  bool noteVariation(Judgement judgement) {
    return judgement.doubt == Doubt::Excused || judgement.doubt == Doubt::Limit ||
           note(std::move(judgement));
  }

  void tryVariations() {
    uint64_t draws = std::min(isThorough() ? kThoroughDraws : kQuickDraws,
                              2 + kVariationSteps / (firstSteps + 1));
    for (const kernel::Input &input : vary(before, after, *first, draws, isThorough()))
      if (!noteVariation(comparer.judge(input)))
        return;
  }

  std::optional<Place> findIdleLoop() const {
    if (auto loop = findChangedIdleLoop(before, ranBefore, after))
      return Place{before.ops[*loop].stamp};
    if (auto loop = findChangedIdleLoop(after, ranAfter, before))
      return Place{after.ops[*loop].stamp};
    return std::nullopt;
  }

  /// Few pairs have a vacuous run, so the runs are made again rather than each weighed.
  bool comparedAValue() const {
    return !isPartlyVacuous || llvm::any_of(agreed, [&](const kernel::Input &input) {
      return yieldsAValue(comparer.original, input,
                          comparer.original.run(input, {.limits = options.limits}));
    });
  }

  static Verdict unlessProved(Verdict verdict) {
    verdict.yieldsToProof = true;
    return verdict;
  }

  Verdict conclude(const InputSearch &found) {
    if (finding)
      return std::move(*finding);
    if (gravest.doubt == Doubt::Unsupported)
      return std::move(gravest.verdict);
    if (found.definedRuns == 0) {
      Verdict verdict = describeStoppedOriginal(before, after, *found.fault);
      verdict.yieldsToProof = agreedAborts > 0;
      return verdict;
    }
    if (!comparedAValue())
      return Verdict::inconclusive(
          "every value that the original yields is poison or uninitialised");
    if (variesGlobals && !variedGlobals)
      return Verdict::inconclusive(
          "the initial value of a global changed, and no run from it was defined");
    if (found.limit)
      return unlessProved(describeStoppedOriginal(before, after, *found.limit));
    if (waitsInVain)
      return unlessProved(Verdict::inconclusive(
          "on some input the original's opaque events do not end, and so were not compared"));
    if (gravest.doubt == Doubt::Slow || agreed.empty() ||
        2 * (agreed.size() + agreedAborts) < judged)
      return unlessProved(std::move(gravest.verdict));
    if (std::optional<Place> place = findIdleLoop()) {
      Verdict verdict = Verdict::inconclusive("a loop that the pass changed ran on no input tried");
      verdict.place = *place;
      return unlessProved(std::move(verdict));
    }
    Verdict verdict = Verdict::ok(Strength::Tested);
    verdict.assumes = findAssumptions(before, after);
    return verdict;
  }

  const kernel::Program &before, &after;
  const InputOptions &options;
  RunObserver observe;
  RunComparer comparer;
  bool variesGlobals, variedGlobals = false;

  std::optional<Verdict> finding;
  Judgement gravest;
  /// The inputs on which both programs returned, and agreed.
  std::vector<kernel::Input> agreed;
  size_t judged = 0, agreedAborts = 0;
  /// The first input on which the original returned.
  std::optional<kernel::Input> first;
  uint64_t firstSteps = 0, firstCells = 0;
  bool isPartlyVacuous = false, waitsInVain = false;
  /// For each op, whether it is a loop that ran on one of those inputs.
  std::vector<bool> ranBefore, ranAfter;
};

} // namespace

Verdict checkTraces(const kernel::Program &before, const kernel::Program &after,
                    const InputOptions &options, RunObserver observe) {
  if (!haveSameInterface(before, after))
    return interfaceChanged();
  return Trial(before, after, options, observe).run();
}

Verdict checkTracesOn(const kernel::Program &before, const kernel::Program &after,
                      const kernel::Input &input, const interpreter::Limits &limits) {
  if (!haveSameInterface(before, after))
    return interfaceChanged();
  return RunComparer(before, after, limits).judge(input).verdict;
}

} // namespace nestfuzz
