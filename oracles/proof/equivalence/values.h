// The kernel's values, as terms.
#pragma once

#include "oracles/proof/equivalence/problem.h"

namespace nestfuzz::equivalence {

/// Only the original tracks `isUninitialised`: in the result such a lane is just unknown bits.
struct Lane {
  Term value;
  Term isUninitialised = Term::False;
  Term isPoison = Term::False;

  bool operator==(const Lane &) const = default;
};
using Lanes = llvm::SmallVector<Lane, 1>;

using BufferId = uint32_t;

/// One of the views that a memref may be. Their conditions exclude each other.
struct View {
  Term when = Term::True;
  BufferId buffer = 0;
  smt::Layout layout;
  /// If true, all its elements are in the buffer, which spares a test with products of unknowns.
  Term isInside = Term::True;
  Term isPoison = Term::False;
  /// The lanes of its elements, if they are not those of the buffer's.
  uint32_t regroupedLanes = 0;

  bool operator==(const View &) const = default;
};

/// Counts iterations of parallel loops and transfers, and so names a transfer.
using Time = uint32_t;
/// Transfers, each with the condition under which it is in the set.
using Transfers = std::map<Time, Term>;

/// Lanes, a memref or a token: the other two parts are empty.
struct Value {
  Lanes lanes;
  llvm::SmallVector<View, 0> views;
  Transfers transfers;
};
using Values = llvm::SmallVector<Value, 0>;

/// `a` if `condition` holds, else `b`.
Lane choose(smt::Terms &terms, Term condition, const Lane &a, const Lane &b);
Lanes choose(smt::Terms &terms, Term condition, const Lanes &a, const Lanes &b);
Value choose(smt::Terms &terms, Term condition, const Value &a, const Value &b);
Values choose(smt::Terms &terms, Term condition, const Values &a, const Values &b);

/// Adds `more` to `transfers` if `condition` holds.
void join(smt::Terms &terms, Transfers &transfers, const Transfers &more,
          Term condition = Term::True);

/// Makes `lane` at least as undefined as `source`.
void spreadTaint(smt::Terms &terms, Lane &lane, const Lane &source);

} // namespace nestfuzz::equivalence
