#include "oracles/proof/decision.h"

#include "oracles/proof/equivalence/equivalence.h"

namespace nestfuzz {
namespace {

/// A proof says nothing of an original that is never defined, so it needs a run to stand on.
Verdict combine(Verdict tested, Verdict solved) {
  if (solved.isFinding() || solved.outcome == Outcome::Inconclusive)
    return solved;
  bool isSettled = tested.yieldsToProof && solved.strength == Strength::Proved;
  if (tested.outcome != Outcome::Ok && !isSettled)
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

Decision decide(smt::Solver &solver, const kernel::Program &before, const kernel::Program &after,
                const DecisionOptions &options, RunObserver observe) {
  auto solve = [&] {
    return checkEquivalence(solver, before, after,
                            {options.solverUnits, options.inputs.limits, options.smtDump});
  };
  if (options.oracles == Oracles::Z3) {
    EquivalenceResult solved = solve();
    return {withoutTests(before, options.inputs, std::move(solved.verdict)), solved.solverUnits};
  }
  Verdict tested = checkTraces(before, after, options.inputs, observe);
  if (options.oracles == Oracles::Trace || (tested.isFinding() && !options.smtDump))
    return {std::move(tested)};
  EquivalenceResult solved = solve();
  return {tested.isFinding() ? tested : combine(std::move(tested), std::move(solved.verdict)),
          solved.solverUnits};
}

} // namespace nestfuzz
