// The equivalence oracle: asks Z3 whether one program refines another on every input.
#pragma once

#include "oracles/interpreter/run.h"
#include "oracles/proof/smt/solver.h"
#include "oracles/refinement/verdict.h"

#include "llvm/Support/raw_ostream.h"

namespace nestfuzz {

enum class LoopMethods : uint8_t { Induction, Unrolling, Both };

struct EquivalenceOptions {
  /// Z3's resource limit for all the queries of one call.
  uint64_t solverUnits = 20'000'000;
  /// For replaying a model.
  interpreter::Limits limits;
  /// Receives each query in SMT-LIB, even one that folding settled.
  llvm::raw_ostream *dump = nullptr;
  LoopMethods methods = LoopMethods::Both;
};

struct EquivalenceResult {
  /// One of:
  /// - `proved`, or `bounded` with the bound;
  /// - a finding, which is what `checkTracesOn` said of Z3's model;
  /// - `tested`, with the reason in `tried`, if it gave up. This call tested nothing, so that
  ///   stands only if the trace oracle passed the pair;
  /// - `inconclusive`, if a limit kept Z3's model from being replayed, or if the encoder and the
  ///   interpreter disagree, which is our own fault.
  Verdict verdict;
  /// Z3's resource units spent, plus the encoder's own work in the same measure.
  uint64_t solverUnits = 0;
};

/// Decides whether `after` refines `before`. A proof does not show that `before` has a defined
/// run at all: the trace oracle does.
EquivalenceResult checkEquivalence(smt::Solver &solver, const kernel::Program &before,
                                   const kernel::Program &after,
                                   const EquivalenceOptions &options = {});

} // namespace nestfuzz
