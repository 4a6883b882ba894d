#include "oracles/refinement/run_comparer.h"

#include "oracles/refinement/inputs.h"
#include "oracles/refinement/shortening.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace nestfuzz {
namespace {

using interpreter::Fault;
using interpreter::FaultKind;
using interpreter::Role;
using interpreter::Run;

/// Fusion and tiling may recompute, and a copy may move more than it must.
constexpr uint64_t kResultAllowance = 4;
constexpr uint64_t kMaxSlowdown = 1000;
constexpr uint64_t kMaxTracedSteps = 4'000'000;
constexpr size_t kExplainedDifferences = 16;

FindingKind kindOf(FaultKind kind) {
  switch (kind) {
  case FaultKind::OutOfBounds:
    return FindingKind::OutOfBounds;
  case FaultKind::Lifetime:
    return FindingKind::Lifetime;
  case FaultKind::Race:
    return FindingKind::Race;
  case FaultKind::Endless:
    return FindingKind::WrongResult;
  default:
    return FindingKind::Undefined;
  }
}

Place placeOf(const kernel::Program &program, kernel::OpId op) {
  return {op == kernel::kNoOp ? kernel::kNoStamp : program.ops[op].stamp};
}

void describeFault(const Fault &fault, Execution after, Verdict &verdict) {
  verdict.kind = kindOf(fault.kind);
  llvm::StringRef op = after.program.ops[fault.op].name;
  llvm::StringRef other = fault.other == kernel::kNoOp ? "" : after.program.ops[fault.other].name;
  std::string cell;
  if (fault.allocation != interpreter::kNoAllocation)
    verdict.witness["cell"] = cell = describeCell(after, fault.allocation, fault.cell);
  if (fault.kind == FaultKind::Race)
    verdict.message = llvm::formatv("{0} races with {1} on {2}", op, other, cell);
  else if (fault.kind == FaultKind::Endless)
    verdict.message = llvm::formatv("the result does not end: at {0}, {1}", op, fault.message);
  else
    verdict.message = llvm::formatv("{0}{1}{2} is undefined: {3}", op, cell.empty() ? "" : " on ",
                                    cell, fault.message);
  verdict.place = placeOf(after.program, fault.op);
  if (!other.empty())
    verdict.notes.push_back(
        {placeOf(after.program, fault.other), ("the " + other + " concerned").str()});
}

void describeDifference(const Difference &difference, Verdict &verdict) {
  verdict.message = difference.what;
  if (difference.kind >= Difference::Kind::Shape)
    return;
  std::string expected = describeLane(difference.scalar, difference.before);
  std::string actual = describeLane(difference.scalar, difference.after);
  verdict.message += llvm::formatv(" is {0}, not {1}", actual, expected);
  verdict.witness["cell"] = difference.what;
  verdict.witness["before"] = expected;
  verdict.witness["after"] = actual;
}

/// The fault or the differences of two runs; a poisoned observation stands for its cause.
diagnosis::Failure findFailure(Execution before, Execution after, const kernel::Input &input,
                               size_t limit, Leniency *leniency = nullptr) {
  diagnosis::Failure failure{before, after, isComplete(after.run) ? std::nullopt : after.run.fault};
  if (!failure.fault)
    failure.differences = compareRuns(before, after, input, limit, leniency);
  if (!failure.differences.empty() && failure.differences.front().after.cause != 0)
    failure.fault = after.run.deferredFaults[failure.differences.front().after.cause - 1];
  return failure;
}

/// Whether no number in `input` is large enough to excuse an overflow.
bool isModest(const kernel::Program &program, const kernel::Input &input) {
  constexpr int64_t kGreatest = 4096;
  auto isSmall = [](int64_t number) { return number >= -kGreatest && number <= kGreatest; };
  for (auto [value, argument] : llvm::zip(program.entry().arguments(), input.arguments)) {
    kernel::ScalarType type = program.typeOf(program.entry(), value).scalar;
    auto isSmallLane = [&](uint64_t bits) {
      return type.isFloat() || isSmall(type.toSigned(bits));
    };
    if (!llvm::all_of(argument.sizes, isSmall) || !llvm::all_of(argument.lanes, isSmallLane) ||
        !llvm::all_of(llvm::make_second_range(argument.cells), isSmallLane))
      return false;
  }
  return input.globalCells.empty() &&
         (input.fill == kernel::Fill::Small || input.fill == kernel::Fill::Tiny);
}

Judgement doubt(Doubt kind, std::string reason) {
  return {Verdict::inconclusive(std::move(reason)), kind};
}

} // namespace

Verdict describeStoppedOriginal(const kernel::Program &before, const kernel::Program &after,
                                const Fault &fault) {
  Verdict verdict = Verdict::inconclusive(fault.message);
  if (fault.isUndefinedBehaviour())
    verdict.reason = llvm::formatv(
        "the original is undefined on every input tried; first at {0}: {1}",
        fault.op == kernel::kNoOp ? "its entry" : before.ops[fault.op].name, fault.message);
  else if (fault.kind == FaultKind::Endless || fault.kind == FaultKind::Abort)
    verdict.reason = "the original returns on no input tried: " + fault.message;
  verdict.place = placeOf(before, fault.op);
  verdict.notes = diagnosis::findEscapedEffects(before, after);
  return verdict;
}

RunComparer::RunComparer(const kernel::Program &before, const kernel::Program &after,
                         interpreter::Limits limits, LeakRule leaks)
    : original(before), result(after), leaks(leaks), originalLimits(limits),
      limits{llvm::SaturatingMultiply(limits.steps, kResultAllowance),
             llvm::SaturatingMultiply(limits.cells, uint64_t{2})} {}

Judgement RunComparer::judge(const kernel::Input &input) {
  Run run = original.run(input, {.limits = originalLimits});
  if (isComplete(run))
    return judge(input, run);
  return {describeStoppedOriginal(original.program, result.program, *run.fault),
          run.fault->kind == FaultKind::Limit ? Doubt::Limit : Doubt::Excused};
}

Judgement RunComparer::judgeUnfinished(const Run &actual, uint64_t allowedSteps) {
  FaultKind kind = actual.fault->kind;
  bool isOutOfSteps = kind == FaultKind::Limit && allowedSteps < actual.steps;
  if (isOutOfSteps && allowedSteps < limits.steps) {
    spareSteps /= 4;
    return doubt(Doubt::Slow,
                 llvm::formatv("the result takes more than {0} times the steps of the original",
                               kMaxSlowdown));
  }
  return doubt(isOutOfSteps                     ? Doubt::Slow
               : kind == FaultKind::Limit       ? Doubt::Limit
               : kind == FaultKind::Unsupported ? Doubt::Unsupported
                                                : Doubt::Excused,
               "in the result, " + actual.fault->message);
}

Judgement RunComparer::judge(const kernel::Input &input, const Run &expected) {
  interpreter::Limits allowed = limits;
  allowed.steps = std::min(limits.steps, spareSteps + kMaxSlowdown * expected.steps);
  Run actual = result.run(input, {.role = Role::Result, .limits = allowed, .original = &expected});
  bool isWrongOverflow = actual.fault && actual.fault->kind == FaultKind::Overflow &&
                         isModest(original.program, input);
  if (actual.fault && actual.fault->kind > FaultKind::Abort && !isWrongOverflow)
    return judgeUnfinished(actual, allowed.steps);
  Leniency leniency;
  diagnosis::Failure failure =
      findFailure({original.program, expected}, {result.program, actual}, input, 1, &leniency);
  if (!failure.fault && failure.differences.empty()) {
    if (std::optional<interpreter::AllocationId> leak = findLeak(leaks, expected, actual))
      return {describeLeak(input, actual.allocations[*leak])};
    if (leniency.isUnlicensed)
      return doubt(Doubt::Unsupported,
                   "the result has fast-math flags where the original has none");
    if (leniency.isUnbounded)
      return doubt(Doubt::Excused, "values differ, and rounding may account for any distance");
    return {Verdict::ok(Strength::Tested), Doubt::None, leniency.isVacuous,
            std::move(actual.trips)};
  }
  if (expected.decidesOnReorderable && (expected.dependsOnRounding || actual.dependsOnRounding))
    return doubt(Doubt::Excused,
                 "the rounding of a float reduction decides a branch or an address");
  if (input.eventsWrite && expected.eventsShareCells)
    return doubt(Doubt::Excused, "opaque calls write one buffer in no fixed order");
  if (!failure.fault && dependsOnOrder(input, expected))
    return doubt(Doubt::Excused, "the original's values depend on an order that it leaves open");
  Verdict verdict = describe(failure, input);
  if (std::max(expected.steps, actual.steps) <= kMaxTracedSteps)
    explain(input, verdict);
  else
    explainShortened(input, verdict);
  if (input.eventsWrite && !expected.lendsUninitialised)
    verdict.caveat = Caveat::UncheckedByDesign;
  return {std::move(verdict)};
}

bool RunComparer::dependsOnOrder(const kernel::Input &input, const Run &expected) const {
  if (expected.hasOpenTaskOrder || !expected.hasOpenLoopOrder)
    return expected.hasOpenTaskOrder;
  Run reversed = original.run(input, {.limits = originalLimits, .isReversed = true});
  return !isComplete(reversed) ||
         !compareRuns({original.program, expected}, {original.program, reversed}, input).empty();
}

Verdict RunComparer::describeLeak(const kernel::Input &input,
                                  const interpreter::Allocation &leaked) const {
  Verdict verdict = Verdict::finding(
      FindingKind::Lifetime, "leak",
      ("the buffer of a " + result.program.ops[leaked.source].name + " is never freed").str());
  verdict.witness = describeInput(original.program, input);
  verdict.input = input;
  verdict.place = placeOf(result.program, leaked.source);
  return verdict;
}

Verdict RunComparer::describe(const diagnosis::Failure &failure, const kernel::Input &input) const {
  Verdict verdict = Verdict::finding(FindingKind::WrongResult, "", "");
  verdict.witness = describeInput(original.program, input);
  verdict.input = input;
  if (failure.fault)
    describeFault(*failure.fault, failure.after, verdict);
  else
    describeDifference(failure.differences.front(), verdict);
  verdict.signature = nameOf(verdict.kind);
  std::vector<std::string> arguments = formatArguments(original.program, input);
  if (!arguments.empty())
    verdict.message += " (scalar arguments: " + llvm::join(arguments, " ") + ")";
  if (input.alignment != 0)
    verdict.message += llvm::formatv(", if buffers are aligned to only {0} bytes", input.alignment);
  if (input.eventsWrite)
    verdict.message += ", if opaque ops write their memref operands";
  return verdict;
}

/// A finding's name must not depend on how long the run is.
void RunComparer::explainShortened(const kernel::Input &input, Verdict &verdict) const {
  kernel::Program before = original.program, after = result.program;
  if (!shortenLoops(before, after))
    return;
  Verdict shorter = RunComparer(before, after, originalLimits).judge(input).verdict;
  if (!shorter.isFinding() || shorter.kind != verdict.kind)
    return;
  verdict.signature = std::move(shorter.signature);
  verdict.alsoSeen = std::move(shorter.alsoSeen);
  verdict.caveat = shorter.caveat;
  verdict.blame = shorter.blame;
  verdict.place = shorter.place;
  verdict.notes = std::move(shorter.notes);
}

void RunComparer::explain(const kernel::Input &input, Verdict &verdict) const {
  Run expected = original.run(input, {.limits = limits, .trace = true});
  Run actual = result.run(
      input, {.role = Role::Result, .limits = limits, .trace = true, .original = &expected});
  std::vector<diagnosis::Explanation> causes = diagnosis::explain(findFailure(
      {original.program, expected}, {result.program, actual}, input, kExplainedDifferences));
  diagnosis::Explanation &first = causes.front();
  verdict.signature = first.signature;
  verdict.caveat = first.caveat;
  verdict.blame.claim = first.isIllegal ? "legal" : "";
  if (verdict.place.stamp == kernel::kNoStamp && !first.notes.empty())
    verdict.place = first.notes.front().place;
  verdict.notes.insert(verdict.notes.begin(), first.notes.begin(), first.notes.end());
  for (const diagnosis::Explanation &other : llvm::drop_begin(causes))
    verdict.alsoSeen.push_back(other.signature);
}

} // namespace nestfuzz
