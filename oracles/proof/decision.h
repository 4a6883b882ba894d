// Puts a pair of programs before the tests and the provers, and gives one verdict.
#pragma once

#include "oracles/proof/choice.h"
#include "oracles/proof/smt/solver.h"
#include "oracles/refinement/trace_oracle.h"

namespace nestfuzz {

struct DecisionOptions {
  Oracles oracles;
  const InputOptions &inputs;
  /// The provers' budget for the pair.
  uint64_t solverUnits;
  /// Receives the queries to Z3.
  llvm::raw_ostream *smtDump = nullptr;
};

struct Decision {
  Verdict verdict;
  uint64_t solverUnits = 0;
};

/// Does `after` refine `before`?
Decision decide(smt::Solver &solver, const kernel::Program &before, const kernel::Program &after,
                const DecisionOptions &options, RunObserver observe = nullptr);

} // namespace nestfuzz
