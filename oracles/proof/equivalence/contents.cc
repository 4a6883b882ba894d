#include "oracles/proof/equivalence/contents.h"

#include "llvm/ADT/SetVector.h"

namespace nestfuzz::equivalence {

Lane Contents::read(Problem &problem, Term address) const {
  smt::Terms &terms = problem.terms;
  auto found = positions.find(address);
  bool isWritten = found != positions.end();
  Lane lane = isWritten ? writes[found->second].lane : initial(address);
  size_t end = terms.baseOf(address) == runBase ? runStart : writes.size();
  for (size_t next = isWritten ? found->second + 1 : 0; next < end; ++next) {
    problem.spend(1);
    if (writes[next].address != Term::False)
      lane = choose(terms, terms.equal(address, writes[next].address), writes[next].lane, lane);
  }
  return lane;
}

void Contents::write(Problem &problem, Term condition, Term address, Lane lane) {
  if (condition != Term::True) {
    Lane old = read(problem, address);
    lane = choose(problem.terms, condition, lane, old);
    if (lane == old)
      return;
  }
  if (Term base = problem.terms.baseOf(address); base != runBase) {
    runBase = base;
    runStart = writes.size();
  }
  auto [entry, isNew] = positions.try_emplace(address, writes.size());
  if (!isNew && entry->second >= runStart) {
    writes[entry->second].lane = lane;
    return;
  }
  if (!isNew)
    writes[std::exchange(entry->second, writes.size())].address = Term::False;
  writes.push_back({address, lane});
}

std::vector<Term> Contents::findSuspects(const Contents &other) const {
  auto live = [](const Contents &contents) {
    return llvm::make_filter_range(contents.writes,
                                   [](const Write &write) { return write.address != Term::False; });
  };
  if (llvm::all_of_zip(live(*this), live(other), [](const Write &a, const Write &b) {
        return a.address == b.address && a.lane.value == b.lane.value &&
               a.lane.isPoison == b.lane.isPoison;
      }))
    return {};
  llvm::SetVector<Term, std::vector<Term>> addresses;
  for (const Contents *contents : {this, &other})
    for (const Write &write : live(*contents))
      addresses.insert(write.address);
  return addresses.takeVector();
}

} // namespace nestfuzz::equivalence
