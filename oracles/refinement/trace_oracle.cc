#include "oracles/refinement/trace_oracle.h"

#include "oracles/diagnosis/diagnosis.h"
#include "oracles/kernel/typed.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/FormatVariadic.h"

namespace nestfuzz {
namespace {

using interpreter::Fault;
using interpreter::FaultKind;
using interpreter::Interpreter;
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

/// The fault or the differences of two runs; a poisoned observation stands for its race.
diagnosis::Failure findFailure(Execution before, Execution after, const kernel::Input &input,
                               size_t limit) {
  diagnosis::Failure failure{before, after, after.run.fault};
  if (!failure.fault)
    failure.differences = compareRuns(before, after, input, limit);
  if (!failure.differences.empty() && failure.differences.front().after.cause != 0)
    failure.fault = after.run.deferredFaults[failure.differences.front().after.cause - 1];
  return failure;
}

class RunComparer {
public:
  RunComparer(const kernel::Program &before, const kernel::Program &after,
              interpreter::Limits limits)
      : original(before), result(after),
        limits{llvm::SaturatingMultiply(limits.steps, kResultAllowance),
               llvm::SaturatingMultiply(limits.cells, uint64_t{2})} {}

  /// Judges one input, given the original's defined run on it.
  Verdict judge(const kernel::Input &input, const Run &expected) {
    interpreter::Limits allowed = limits;
    allowed.steps = std::min(limits.steps, spareSteps + kMaxSlowdown * expected.steps);
    Run actual = result.run(input, {.role = Role::Result, .limits = allowed});
    if (actual.fault && actual.fault->kind == FaultKind::Limit && allowed.steps < actual.steps &&
        allowed.steps < limits.steps) {
      spareSteps /= 4;
      return Verdict::inconclusive(llvm::formatv(
          "the result takes more than {0} times the steps of the original", kMaxSlowdown));
    }
    if (actual.fault && !actual.fault->isUndefinedBehaviour()) {
      hasUnsupported |= actual.fault->kind == FaultKind::Unsupported;
      return Verdict::inconclusive("in the result, " + actual.fault->message);
    }
    diagnosis::Failure failure =
        findFailure({original.program, expected}, {result.program, actual}, input, 1);
    if (!failure.fault && failure.differences.empty())
      return Verdict::ok(Strength::Tested);
    if (expected.dependsOnRounding || actual.dependsOnRounding)
      return Verdict::inconclusive(
          "the rounding of a float reduction decides a branch or an address");
    Verdict verdict = describe(failure, input);
    if (std::max(expected.steps, actual.steps) <= kMaxTracedSteps)
      explain(input, verdict);
    if (input.eventsWrite)
      verdict.caveat = Caveat::UncheckedByDesign;
    return verdict;
  }

  Interpreter original, result;
  bool hasUnsupported = false;

private:
  Verdict describe(const diagnosis::Failure &failure, const kernel::Input &input) const {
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
    if (input.eventsWrite)
      verdict.message += ", if opaque ops write their memref operands";
    return verdict;
  }

  void explain(const kernel::Input &input, Verdict &verdict) const {
    Run expected = original.run(input, {.limits = limits, .trace = true});
    Run actual = result.run(input, {.role = Role::Result, .limits = limits, .trace = true});
    std::vector<diagnosis::Explanation> causes = diagnosis::explain(findFailure(
        {original.program, expected}, {result.program, actual}, input, kExplainedDifferences));
    diagnosis::Explanation &first = causes.front();
    verdict.signature = first.signature;
    verdict.caveat = first.caveat;
    if (verdict.place.stamp == kernel::kNoStamp && !first.notes.empty())
      verdict.place = first.notes.front().place;
    verdict.notes.insert(verdict.notes.begin(), first.notes.begin(), first.notes.end());
    for (const diagnosis::Explanation &other : llvm::drop_begin(causes))
      verdict.alsoSeen.push_back(other.signature);
  }

  interpreter::Limits limits;
  /// What the result may spend whatever the original did. It shrinks with each run that uses it up.
  uint64_t spareSteps = limits.steps / 32;
};

Verdict describeUndefinedOriginal(const kernel::Program &before, const kernel::Program &after,
                                  const Fault &fault) {
  Verdict verdict = Verdict::inconclusive(fault.message);
  if (fault.isUndefinedBehaviour())
    verdict.reason = llvm::formatv(
        "the original is undefined on every input tried; first at {0}: {1}",
        fault.op == kernel::kNoOp ? "its entry" : before.ops[fault.op].name, fault.message);
  verdict.place = placeOf(before, fault.op);
  verdict.notes = diagnosis::findEscapedEffects(before, after);
  return verdict;
}

Verdict interfaceChanged() {
  return Verdict::inconclusive(
      "the types of the arguments, results, globals or external functions changed");
}

/// The types of the operands and the results of each function without a body that is called.
llvm::StringMap<llvm::SmallVector<kernel::Type>> findExternalTypes(const kernel::Program &program) {
  llvm::StringMap<llvm::SmallVector<kernel::Type>> types;
  for (const kernel::Function &function : program.functions) {
    kernel::walk(function.body, [&](const kernel::Instruction &call) {
      if (call.opcode != kernel::Opcode::Opaque || program.ops[call.op].name != "func.call")
        return;
      auto [entry, isNew] = types.try_emplace(program.eventNames[kernel::Reference{call}.index()]);
      if (isNew)
        for (kernel::ValueId value :
             llvm::concat<const kernel::ValueId>(call.operands, call.results))
          entry->second.push_back(program.typeOf(function, value));
    });
  }
  return types;
}

bool callSameExternals(const kernel::Program &before, const kernel::Program &after) {
  if (before.eventNames.empty())
    return true;
  auto old = findExternalTypes(before);
  return llvm::all_of(findExternalTypes(after), [&](const auto &now) {
    auto found = old.find(now.first());
    return found == old.end() || found->second == now.second;
  });
}

} // namespace

bool haveSameInterface(const kernel::Program &before, const kernel::Program &after) {
  const kernel::Function &old = before.entry();
  const kernel::Function &now = after.entry();
  auto isKept = [&](const kernel::Global &global) {
    return llvm::all_of(after.globals, [&](const kernel::Global &other) {
      return other.name != global.name || other.type == global.type;
    });
  };
  return llvm::all_of_zip(
             old.arguments(), now.arguments(),
             [&](auto a, auto b) { return before.typeOf(old, a) == after.typeOf(now, b); }) &&
         llvm::all_of_zip(old.resultTypes, now.resultTypes,
                          [&](auto a, auto b) { return before.types[a] == after.types[b]; }) &&
         llvm::all_of(before.globals, isKept) && callSameExternals(before, after);
}

Verdict checkTraces(const kernel::Program &before, const kernel::Program &after,
                    const InputOptions &options, RunObserver observe) {
  if (!haveSameInterface(before, after))
    return interfaceChanged();
  RunComparer comparer(before, after, options.limits);
  std::optional<Verdict> finding, unjudged;
  unsigned agreed = 0;
  InputSearch search =
      searchInputs(comparer.original, options, [&](const auto &input, const Run &run) {
        if (observe)
          observe(run);
        if (run.fault)
          return true;
        Verdict verdict = comparer.judge(input, run);
        if (verdict.outcome == Outcome::Ok)
          ++agreed;
        else
          (verdict.isFinding() ? finding : unjudged) = std::move(verdict);
        return !finding;
      });
  Verdict verdict = Verdict::ok(Strength::Tested);
  if (finding)
    verdict = std::move(*finding);
  else if (search.definedRuns == 0)
    verdict = describeUndefinedOriginal(before, after, *search.fault);
  else if (search.limit)
    verdict = describeUndefinedOriginal(before, after, *search.limit);
  else if (comparer.hasUnsupported || 2 * agreed < search.definedRuns)
    verdict = std::move(*unjudged);
  verdict.tried = std::move(search.summary);
  return verdict;
}

Verdict checkTracesOn(const kernel::Program &before, const kernel::Program &after,
                      const kernel::Input &input, const interpreter::Limits &limits) {
  if (!haveSameInterface(before, after))
    return interfaceChanged();
  RunComparer comparer(before, after, limits);
  Run run = comparer.original.run(input, {.limits = limits});
  return run.fault ? describeUndefinedOriginal(before, after, *run.fault)
                   : comparer.judge(input, run);
}

} // namespace nestfuzz
