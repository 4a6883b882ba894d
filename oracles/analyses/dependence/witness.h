// Decides whether a dependence exists, and checks the witness if it does.
#pragma once

#include "oracles/analyses/dependence/conflict.h"
#include "oracles/analyses/dependence/observed.h"
#include "oracles/proof/smt/solver.h"
#include "oracles/refinement/inputs.h"

namespace nestfuzz::dependence {

struct Witness {
  kernel::Input input;
  Meeting meeting;
  /// Whether the interpreter showed it. If the run could not get that far, evaluation did.
  bool wasRun = false;
};

struct Truth {
  Answer answer = Answer::Unknown;
  /// If dependent.
  Witness witness;
  /// If unknown.
  std::string reason;
};

/// A dependence of `pair` that also satisfies `formula`, which implies `conflict.formula`.
struct Goal {
  const Pair &pair;
  const Conflict &conflict;
  Term formula;
  /// If not empty, `formula` says that the distances are outside these.
  llvm::ArrayRef<DistanceRange> outside = {};
};

class WitnessSearch {
public:
  WitnessSearch(const Nest &nest, smt::Solver &solver, uint64_t solverUnits,
                const InputOptions &inputs);

  /// Without Z3: true only if `formula` has no solution.
  bool isRefuted(Term formula);
  Truth decide(const Goal &goal);
  /// Z3's answer, unchecked, with the value of `shown`.
  smt::Answer solve(Term formula, llvm::ArrayRef<Term> shown = {});

  const Nest &nest;
  Conflicts conflicts;
  smt::Terms &terms;
  smt::Budget budget;

private:
  struct TracedRun {
    kernel::Input input;
    interpreter::Run run;
  };

  Term hasSmallArguments();
  kernel::Input inputOf(const smt::Model &model) const;
  kernel::Input withRoom(kernel::Input input) const;
  const interpreter::Interpreter &engine();
  interpreter::Run trace(const kernel::Input &input);
  Truth check(const Goal &goal, const smt::Model &model);
  Truth searchRuns(const Goal &goal, const smt::Model &hint);

  smt::Solver &solver;
  InputOptions inputs;
  std::optional<interpreter::Interpreter> interpreter;
  std::optional<std::vector<TracedRun>> runs;
  llvm::DenseMap<Term, bool> refuted;
};

/// The witness for users: the input, and both iterations.
llvm::json::Object describeWitness(const kernel::Program &program, const Witness &witness);

} // namespace nestfuzz::dependence
