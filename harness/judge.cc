#include "harness/judge.h"

#include "harness/analyses/analyses.h"
#include "harness/functions.h"
#include "oracles/equivalence/equivalence.h"
#include "oracles/semantics/lower.h"
#include "oracles/trace_oracle.h"

namespace nestfuzz {
namespace {

/// Gives the reason if `function` has no meaning here.
std::optional<std::string> lowerInto(std::optional<kernel::Program> &program,
                                     FunctionInModule function,
                                     std::vector<mlir::Operation *> *sourceOps = nullptr,
                                     semantics::ValueIdMap *sourceValues = nullptr) {
  program.reset();
  if (llvm::Error error = semantics::lower(function.op, &function.symbols, sourceOps, sourceValues)
                              .moveInto(program))
    return llvm::toString(std::move(error));
  return std::nullopt;
}

/// A proof says nothing of an original that is never defined, so it needs a run to stand on.
Verdict combine(Verdict tested, Verdict solved) {
  if (solved.isFinding() || solved.outcome == Outcome::Inconclusive)
    return solved;
  if (tested.outcome != Outcome::Ok)
    return tested;
  solved.tried = tested.tried + (solved.tried.empty() ? "" : "; " + solved.tried);
  return solved;
}

Verdict withoutTests(const kernel::Program &before, const InputOptions &inputs, Verdict solved) {
  if (solved.outcome != Outcome::Ok)
    return solved;
  if (solved.strength == Strength::Tested)
    return Verdict::inconclusive(solved.tried);
  if (!findDefinedInput(interpreter::Interpreter(before), inputs))
    return Verdict::inconclusive("the original has no defined run on the inputs tried");
  return solved;
}

} // namespace

Verdict Judge::compare(FunctionInModule before, FunctionInModule after) {
  auto reachesSame = [&, old = findReached(before.op, before.symbols),
                      now = findReached(after.op, after.symbols)](Constants constants) {
    return llvm::all_of_zip(old, now,
                            [&](auto *lhs, auto *rhs) { return isSameCode(lhs, rhs, constants); });
  };
  if (!reachesSame(Constants::MayMove))
    result.changed = true;
  else if (!options.forceOracles && reachesSame(Constants::MustStay))
    return passUnchanged(before);

  if (std::optional<std::string> reason = lowerInto(original, before))
    return Verdict::inconclusive(*reason);
  if (std::optional<std::string> reason = lowerInto(transformed, after))
    return Verdict::inconclusive(*reason + ", in the result");
  if (observer)
    observer->onPrograms(*original, &*transformed);

  auto solve = [&] {
    EquivalenceResult solved = checkEquivalence(
        solver, *original, *transformed, {options.solverUnits, inputs.limits, options.smtDump});
    result.solverUnits += solved.solverUnits;
    return std::move(solved.verdict);
  };
  if (options.oracles == Oracles::Z3)
    return withoutTests(*original, inputs, solve());
  Verdict tested = checkTraces(*original, *transformed, inputs, [&](const interpreter::Run &run) {
    if (observer)
      observer->onRun(*original, run);
  });
  if (options.oracles == Oracles::Trace || (tested.isFinding() && !options.smtDump))
    return tested;
  Verdict solved = solve();
  return tested.isFinding() ? tested : combine(std::move(tested), std::move(solved));
}

Verdict Judge::passUnchanged(FunctionInModule function) {
  if (observer && !lowerInto(original, function))
    observer->onPrograms(*original, nullptr);
  return Verdict::ok(Strength::Unchanged);
}

Verdict Judge::analyse(Subject subject, FunctionInModule function,
                       llvm::function_ref<Place(kernel::Stamp)> locate) {
  std::vector<mlir::Operation *> sourceOps;
  semantics::ValueIdMap sourceValues;
  if (std::optional<std::string> reason = lowerInto(original, function, &sourceOps, &sourceValues))
    return Verdict::inconclusive(*reason);
  auto observe = [&](const interpreter::Run &run) { observer->onRun(*original, run); };
  AnalysisRequest request{*original, sourceOps, sourceValues, inputs, solver, options.solverUnits};
  if (options.wantsTable)
    request.locateForTable = locate;
  if (observer) {
    observer->onPrograms(*original, nullptr);
    request.observe = observe;
  }
  AnalysisResult analysed =
      subject == Subject::Dependence ? checkDependences(request) : checkEffects(request);
  result.solverUnits += analysed.solverUnits;
  rows = std::move(analysed.rows);
  return std::move(analysed.verdict);
}

std::optional<Verdict> compareOn(mlir::Operation *before, mlir::Operation *after,
                                 const kernel::Input &input, const interpreter::Limits &limits) {
  auto old = llvm::expectedToOptional(semantics::lower(before));
  auto now = llvm::expectedToOptional(semantics::lower(after));
  if (!old || !now)
    return std::nullopt;
  Verdict verdict = checkTracesOn(*old, *now, input, limits);
  return verdict.isFinding() ? std::optional(std::move(verdict)) : std::nullopt;
}

} // namespace nestfuzz
