// Z3's induction, isl and Z3's unrolling, on one pair of programs.
#pragma once

#include "oracles/proof/decision.h"
#include "oracles/proof/equivalence/equivalence.h"
#include "oracles/proof/polyhedral/prover.h"
#include "oracles/proof/scale.h"

namespace nestfuzz {

inline bool isProof(const Verdict &verdict) {
  return verdict.outcome == Outcome::Ok && verdict.strength == Strength::Proved;
}

/// Two accounts of what was tried, as one.
inline std::string joined(const std::string &first, const std::string &second) {
  return first.empty() || second.empty() ? first + second : first + "; " + second;
}

/// The methods draw on one budget, and remember their answers.
class Provers {
public:
  Provers(smt::Solver &solver, const kernel::Program &before, const kernel::Program &after,
          const DecisionOptions &options)
      : solver(solver), before(before), after(after), options(options),
        scale(estimateScale(before)) {}

  /// Whether a proof is likely to take less time than the tests.
  bool isLarge() const;
  /// Whether isl has shown that the original is defined on some input.
  bool hasDefinedRun() const { return byIsl && byIsl->hasDefinedRun; }

  /// The best that the methods give, in the order in which they are likely to be quickest.
  Verdict solve();
  /// A verdict that needs no tests: a finding, or a proof with a defined run to stand on.
  std::optional<Verdict> solveAlone();
  /// By isl alone, which then looks for no witness.
  Verdict proveByIsl();
  /// Says for which sizes the result is wrong, as far as isl knows.
  void explain(Verdict &finding);

  uint64_t spent = 0;

private:
  using Method = Verdict (Provers::*)();

  uint64_t remaining() const { return options.solverUnits - std::min(spent, options.solverUnits); }
  Verdict firstFinal(std::initializer_list<Method> methods);
  Verdict askZ3(std::optional<Verdict> &answer, LoopMethods methods);
  Verdict induct() { return askZ3(byInduction, LoopMethods::Induction); }
  Verdict unroll() { return askZ3(byUnrolling, LoopMethods::Unrolling); }
  Verdict askIslFor(uint64_t units);
  Verdict askIsl() { return askIslFor(remaining()); }
  Verdict glanceWithIsl();

  smt::Solver &solver;
  const kernel::Program &before, &after;
  const DecisionOptions &options;
  const Scale scale;
  std::optional<Verdict> byInduction, byUnrolling;
  std::optional<PolyhedralResult> byIsl;
  uint64_t islUnits = 0;
};

} // namespace nestfuzz
