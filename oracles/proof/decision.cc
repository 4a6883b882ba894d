#include "oracles/proof/decision.h"

#include "oracles/proof/provers.h"

namespace nestfuzz {
namespace {

/// A proof says nothing of an original that is never defined, so it needs a run to stand on.
Verdict combine(Verdict tested, Verdict solved) {
  if (solved.outcome == Outcome::Inconclusive)
    solved.yieldsToProof = tested.outcome == Outcome::Ok || tested.yieldsToProof;
  if (solved.outcome != Outcome::Ok)
    return solved;
  bool isSettled = tested.yieldsToProof && isProof(solved);
  if (tested.outcome != Outcome::Ok && !isSettled)
    return tested;
  solved.tried = joined(tested.tried, solved.tried);
  return solved;
}

Verdict withoutTests(Provers &provers, const kernel::Program &before, const InputOptions &inputs) {
  Verdict solved = provers.solve();
  if (solved.outcome != Outcome::Ok)
    return solved;
  bool isDefined =
      provers.hasDefinedRun() || findDefinedInput(interpreter::Interpreter(before), inputs);
  if (solved.strength == Strength::Tested) {
    Verdict unsolved = Verdict::inconclusive(solved.tried);
    unsolved.yieldsToProof = isDefined;
    return unsolved;
  }
  return isDefined ? solved
                   : Verdict::inconclusive("the original has no defined run on the inputs tried");
}

Verdict withTests(Provers &provers, const kernel::Program &before, const kernel::Program &after,
                  const DecisionOptions &options, RunObserver observe) {
  if (provers.isLarge() && !options.smtDump && options.inputs.leaks == LeakRule::Allowed)
    if (std::optional<Verdict> solved = provers.solveAlone())
      return std::move(*solved);
  bool hasRun = false;
  Verdict tested = checkTraces(before, after, options.inputs, [&](const interpreter::Run &run) {
    hasRun |= !run.fault;
    if (observe)
      observe(run);
  });
  if (tested.isFinding() && !options.smtDump)
    return tested;
  Verdict solved = provers.solve();
  if (tested.isFinding())
    return tested;
  tested.yieldsToProof |= !hasRun && provers.hasDefinedRun();
  return combine(std::move(tested), std::move(solved));
}

} // namespace

Decision decide(smt::Solver &solver, const kernel::Program &before, const kernel::Program &after,
                const DecisionOptions &options, RunObserver observe) {
  if (options.oracles == Oracles::Trace)
    return {checkTraces(before, after, options.inputs, observe)};
  Provers provers(solver, before, after, options);
  Verdict verdict = options.oracles == Oracles::Z3
                        ? withoutTests(provers, before, options.inputs)
                        : withTests(provers, before, after, options, observe);
  if (verdict.isFinding())
    provers.explain(verdict);
  else if (verdict.outcome == Outcome::Ok && options.inputs.leaks != LeakRule::Allowed)
    verdict.assumes.emplace_back(kLeaksAreTested);
  return {std::move(verdict), provers.spent};
}

} // namespace nestfuzz
