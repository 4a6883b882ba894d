// Happens-before as terms. It mirrors interpreter/ordering.h: an earlier access is unordered with
// the present if another iteration of a running parallel loop made it, or a pending transfer that
// the present one does not follow.
#pragma once

#include "oracles/proof/equivalence/values.h"

#include "llvm/ADT/MapVector.h"

namespace nestfuzz::equivalence {

/// As an address, stands for every cell of a buffer.
inline constexpr Term kEveryCell = Term::False;

/// Accesses to one buffer.
class Footprint {
public:
  void add(smt::Terms &terms, Term address, Term when, Time owner = 0);
  /// Whether one of them is to `address`, and its owner `counts`.
  Term meets(Problem &problem, Term address, llvm::function_ref<Term(Time)> counts) const;

private:
  using Accesses = llvm::SmallVector<std::pair<Time, Term>, 1>;
  /// By base, then by address.
  llvm::MapVector<Term, llvm::MapVector<Term, Accesses>> groups;
};

class Ordering {
public:
  explicit Ordering(Problem &problem) : problem(problem), terms(problem.terms) {}

  void enterParallel() { loops.push_back({++now, now}); }
  void beginIteration() { loops.back().iteration = ++now; }
  void leaveParallel();
  bool isInParallel() const { return !loops.empty(); }
  bool isInThisIteration(Time time) const {
    return loops.empty() || time >= loops.back().iteration;
  }

  /// Accesses until `endIssue` belong to a transfer that starts if `guard` holds.
  Time beginIssue(Term guard, const Transfers &predecessors);
  void endIssue() { issuing.reset(); }
  /// Each with the condition under which it is still pending.
  const Transfers &pending() const { return pendingTransfers; }
  Term isPending(Time transfer) const;
  void complete(Time transfer, Term when);

  /// Notes an access that happens if `guard` holds, and gives the condition under which it races.
  Term access(Term guard, BufferId buffer, Term address, bool isWrite);
  /// The same for a DMA tag, which parallel iterations may not share.
  Term useTag(Term guard, BufferId buffer, Term address);

  /// Set while an opaque event makes its accesses. Events do not race with each other.
  bool isInEvent = false;

private:
  struct Loop {
    Time start, iteration;
  };
  struct Footprints {
    Footprint reads, writes, tags;
  };

  Term isInOtherIteration(Time time) const;
  Term conflicts(const Footprints &earlier, Term address, bool isWrite,
                 llvm::function_ref<Term(Time)> isUnordered) const;

  Problem &problem;
  smt::Terms &terms;
  Time now = 0;
  llvm::SmallVector<Loop, 4> loops;
  std::map<BufferId, Footprints> inLoops, ofEventsInLoops, inTransfers;
  Transfers pendingTransfers;
  /// The transfer being issued, which is `now`, and its predecessors.
  std::optional<Transfers> issuing;
};

} // namespace nestfuzz::equivalence
