// The formula whose solutions are the dependences of one pair of sites at one depth.
#pragma once

#include "oracles/analyses/dependence/instance.h"

namespace nestfuzz::dependence {

struct Conflict {
  /// Both executions happen, in order and in bounds, and touch one element.
  Term formula = Term::False;
  /// For each common loop.
  TermList distances;
  /// Null if `formula` is plainly false.
  const Touch *source = nullptr, *destination = nullptr;
};

class Conflicts {
public:
  explicit Conflicts(const Nest &nest) : universe(nest), first(universe) {}

  Conflict of(const Pair &pair);
  /// The induction values of the For and Parallel loops around one side of `pair`.
  TermList inductions(const Pair &pair, bool ofDestination);
  Term allEqual(llvm::ArrayRef<Term> a, llvm::ArrayRef<Term> b);

  Universe universe;

private:
  Instance &second(const Pair &pair);
  Term isSameElement(const View &a, const TermList &inA, const View &b, const TermList &inB);
  Term mayBeSameBuffer(const Pair &pair, const View &a, const View &b);

  Instance first;
  /// By the number of loops that they share with `first`.
  std::map<unsigned, Instance> seconds;
};

} // namespace nestfuzz::dependence
