#include "oracles/proof/equivalence/ordering.h"

namespace nestfuzz::equivalence {
namespace {

Term baseOf(smt::Terms &terms, Term address) {
  return address == kEveryCell ? address : terms.baseOf(address);
}

Term lookUp(const Transfers &transfers, Time transfer) {
  auto found = transfers.find(transfer);
  return found == transfers.end() ? Term::False : found->second;
}

} // namespace

void Footprint::add(smt::Terms &terms, Term address, Term when, Time owner) {
  Accesses &accesses = groups[baseOf(terms, address)][address];
  if (accesses.empty() || accesses.back() != std::pair(owner, when))
    accesses.emplace_back(owner, when);
}

Term Footprint::meets(Problem &problem, Term address, llvm::function_ref<Term(Time)> counts) const {
  smt::Terms &terms = problem.terms;
  Term meets = Term::False;
  auto consider = [&](Term other, const Accesses &accesses) {
    problem.spend(accesses.size());
    Term happens = Term::False;
    for (auto [owner, when] : accesses)
      happens = terms.either(happens, terms.both(counts(owner), when));
    if (happens != Term::False && address != kEveryCell && other != kEveryCell)
      happens = terms.both(happens, terms.equal(address, other));
    meets = terms.either(meets, happens);
  };
  Term ownBase = baseOf(terms, address);
  for (const auto &[base, group] : groups) {
    if (base != ownBase)
      for (const auto &[other, accesses] : group)
        consider(other, accesses);
    else if (const auto *same = group.find(address); same != group.end())
      consider(address, same->second);
  }
  return meets;
}

void Ordering::leaveParallel() {
  loops.pop_back();
  if (!loops.empty())
    return;
  inLoops.clear();
  ofEventsInLoops.clear();
}

Term Ordering::isInOtherIteration(Time time) const {
  auto isEarlier = [&](const Loop &loop) { return loop.start <= time && time < loop.iteration; };
  return llvm::any_of(loops, isEarlier) ? Term::True : Term::False;
}

Time Ordering::beginIssue(Term guard, const Transfers &predecessors) {
  issuing = predecessors;
  (*issuing)[++now] = Term::True;
  pendingTransfers[now] = guard;
  return now;
}

Term Ordering::isPending(Time transfer) const { return lookUp(pendingTransfers, transfer); }

void Ordering::complete(Time transfer, Term when) {
  Term remains = terms.both(isPending(transfer), !when);
  if (remains == Term::False)
    pendingTransfers.erase(transfer);
  else
    pendingTransfers[transfer] = remains;
  if (pendingTransfers.empty())
    inTransfers.clear();
}

Term Ordering::conflicts(const Footprints &earlier, Term address, bool isWrite,
                         llvm::function_ref<Term(Time)> isUnordered) const {
  Term races = earlier.writes.meets(problem, address, isUnordered);
  return isWrite ? terms.either(races, earlier.reads.meets(problem, address, isUnordered)) : races;
}

Term Ordering::access(Term guard, BufferId buffer, Term address, bool isWrite) {
  Term races = Term::False;
  if (!loops.empty()) {
    auto isUnordered = [&](Time time) { return isInOtherIteration(time); };
    races = conflicts(inLoops[buffer], address, isWrite, isUnordered);
    if (!isInEvent)
      races =
          terms.either(races, conflicts(ofEventsInLoops[buffer], address, isWrite, isUnordered));
    Footprints &earlier = (isInEvent ? ofEventsInLoops : inLoops)[buffer];
    (isWrite ? earlier.writes : earlier.reads).add(terms, address, guard, now);
  }
  if (pendingTransfers.empty())
    return races;
  Footprints &earlier = inTransfers[buffer];
  races =
      terms.either(races, conflicts(earlier, address, isWrite, [&](Time transfer) {
                     Term isRival = terms.both(guard, isPending(transfer));
                     return issuing ? terms.both(isRival, !lookUp(*issuing, transfer)) : isRival;
                   }));
  if (issuing)
    (isWrite ? earlier.writes : earlier.reads).add(terms, address, guard, now);
  return races;
}

Term Ordering::useTag(Term guard, BufferId buffer, Term address) {
  if (loops.empty())
    return Term::False;
  Footprint &uses = inLoops[buffer].tags;
  uses.add(terms, address, guard, now);
  return uses.meets(problem, address, [&](Time time) { return isInOtherIteration(time); });
}

} // namespace nestfuzz::equivalence
