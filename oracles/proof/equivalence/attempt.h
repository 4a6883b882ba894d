// One encoding of two programs under one plan for their loops, and the questions that it raises.
#pragma once

#include "oracles/proof/equivalence/encode.h"
#include "oracles/proof/equivalence/equivalence.h"

namespace nestfuzz::equivalence {

/// What all the attempts on one pair share.
struct Session {
  smt::Solver &solver;
  const kernel::Program &before, &after;
  const EquivalenceOptions &options;
  smt::Budget budget;
};

class Attempt {
public:
  /// `share` is the most that encoding, and each query, may take from the budget.
  Attempt(Session &session, const LoopPlan &plan, uint64_t share);
  ~Attempt() { session.budget.spent += kUnitsPerStep * problem.work(); }

  /// As `EquivalenceResult::verdict`. With summaries it gives `proved` or `tested` only, since an
  /// unknown state may be one that no run reaches.
  Verdict run();
  /// After `run`: whether it gave up because the encoding outgrew its share.
  bool wasTooLarge() const { return isTooLarge; }

  /// One step of encoding takes about as long as this many of Z3's units.
  static constexpr uint64_t kUnitsPerStep = 2;

private:
  struct Reply : smt::Answer {
    /// What the model satisfies. It implies the question.
    Term formula = Term::False;
  };

  /// Can both hold? Cases are split on `focus`.
  Reply ask(Term focus, Term context, llvm::StringRef title);
  Reply search(Term focus, Term context, smt::Budget &budget);
  Reply askZ3(Term formula, smt::Budget &budget);
  Term anyOf(llvm::ArrayRef<Term> suspicions);
  Verdict decide(const Behaviour &original, const Behaviour &result);
  Verdict replay(Reply reply, bool isExact);
  Verdict grade(const Behaviour &original, const Behaviour &result);

  Session &session;
  LoopPlan plan;
  uint64_t share;
  Problem problem;
  smt::Terms &terms;
  bool isTooLarge = false;
};

/// `tested`, for this reason.
Verdict noProof(const llvm::Twine &reason);

} // namespace nestfuzz::equivalence
