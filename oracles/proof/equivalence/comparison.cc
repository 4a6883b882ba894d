#include "oracles/proof/equivalence/behaviour.h"
#include "oracles/proof/smt/operations.h"

namespace nestfuzz::equivalence {

void Comparison::add(Term difference) {
  if (difference != Term::False)
    differences.push_back(difference);
}

Term Comparison::differs(kernel::ScalarType scalar, const Lane &original, const Lane &result) {
  Term isChanged = !terms.equal(original.value, result.value);
  if (isChanged != Term::False && scalar.isFloat()) {
    auto isNan = [&](Term value) {
      kernel::ScalarType truth{kernel::ScalarKind::Integer, 1};
      return smt::truthOfLane(
          terms, smt::applyScalar(terms, kernel::ScalarOp::Uno, 0, scalar, truth, value).value);
    };
    isChanged = terms.both(isChanged, !terms.both(isNan(original.value), isNan(result.value)));
  }
  return terms.both(terms.both(terms.either(isChanged, result.isPoison), !original.isPoison),
                    !original.isUninitialised);
}

Term Comparison::differs(const Observed &original, const Observed &result) {
  auto isAlike = [](const Element &a, const Element &b) { return a.subscripts == b.subscripts; };
  if (original.scalar != result.scalar || original.sizes.size() != result.sizes.size())
    return Term::True;
  if (!llvm::all_of_zip(original.elements, result.elements, isAlike))
    throw GiveUp{"an observed memref is unrolled differently in the two programs"};
  Term any = Term::False;
  for (auto [before, after] : llvm::zip(original.sizes, result.sizes))
    any = terms.either(any, !terms.equal(before, after));
  problem.spend(original.elements.size());
  for (auto [element, befores, afters] :
       llvm::zip(original.elements, original.lanes, result.lanes)) {
    if (befores.size() != afters.size())
      return Term::True;
    for (auto [before, after] : llvm::zip(befores, afters))
      any = terms.either(any, terms.both(element.when, differs(original.scalar, before, after)));
  }
  return any;
}

Term Comparison::differs(const Event &original, const Event &result) {
  if (original.name != result.name || original.operands.size() != result.operands.size() ||
      (result.inParallel && !original.inParallel))
    return Term::True;
  Term any = Term::False;
  for (auto [before, after] : llvm::zip(original.operands, result.operands))
    any = terms.either(any, differs(before, after));
  return any;
}

void Comparison::compare(llvm::ArrayRef<Event> original, llvm::ArrayRef<Event> result) {
  while (!original.empty() && !result.empty() && original.front().when == result.front().when) {
    add(terms.both(original.front().when, differs(original.front(), result.front())));
    original = original.drop_front();
    result = result.drop_front();
  }
  // Each of the others is held against every event that may have its place in the sequence.
  auto placesOf = [&](llvm::ArrayRef<Event> events) {
    TermList places = {terms.zero};
    for (const Event &event : events)
      places.push_back(
          terms.add(places.back(), terms.ifThenElse(event.when, terms.one, terms.zero)));
    return places;
  };
  problem.spend(original.size() * result.size());
  TermList oldPlaces = placesOf(original);
  TermList newPlaces = placesOf(result);
  add(!terms.equal(oldPlaces.back(), newPlaces.back()));
  for (auto [before, oldPlace] : llvm::zip(original, oldPlaces)) {
    for (auto [after, newPlace] : llvm::zip(result, newPlaces)) {
      problem.spend(1);
      Term meet = terms.both(terms.both(before.when, after.when), terms.equal(oldPlace, newPlace));
      if (meet != Term::False)
        add(terms.both(meet, differs(before, after)));
    }
  }
}

void Comparison::compare(const Buffer &buffer, const Contents &original, const Contents &result,
                         Term counts) {
  for (Term address : original.findSuspects(result))
    add(terms.both(counts, differs(buffer.scalar, original.read(problem, address),
                                   result.read(problem, address))));
}

/// A returned buffer may not be shared where it was not.
void Comparison::compareAliases(llvm::ArrayRef<Observed> original, llvm::ArrayRef<Observed> result,
                                Term counts) {
  for (size_t index = 0; index < std::min(original.size(), result.size()); ++index) {
    Term old = original[index].buffer, now = result[index].buffer;
    if (now == Term::False)
      continue;
    Term isShared = terms.both(terms.less(now, terms.zero), !terms.equal(old, now));
    for (size_t earlier = 0; earlier < index; ++earlier)
      if (result[earlier].buffer != Term::False)
        isShared = terms.either(isShared, terms.both(terms.equal(result[earlier].buffer, now),
                                                     !terms.equal(original[earlier].buffer, old)));
    add(terms.both(counts, isShared));
  }
}

void Comparison::compare(const Behaviour &original, const Behaviour &result) {
  for (auto [before, after] : llvm::zip(original.results, result.results))
    add(terms.both(original.isAlive, differs(before, after)));
  compareAliases(original.results, result.results, original.isAlive);
  compare(original.events, result.events);
  // A global that only one program names stays as it started in the other.
  llvm::StringMap<const Buffer *> unmatched;
  for (const Buffer &buffer : result.buffers)
    if (buffer.isObservable)
      unmatched[buffer.name] = &buffer;
  for (const Buffer &buffer : original.buffers) {
    if (!buffer.isObservable)
      continue;
    const Buffer *other = std::exchange(unmatched[buffer.name], nullptr);
    Term counts = terms.both(original.isAlive, !buffer.isFreed);
    add(terms.both(counts, other ? other->isFreed : Term::False));
    compare(buffer, buffer.contents, other ? other->contents : buffer.contents.untouched(), counts);
  }
  for (const Buffer &buffer : result.buffers)
    if (unmatched.lookup(buffer.name))
      compare(buffer, buffer.contents.untouched(), buffer.contents, original.isAlive);
}

void Comparison::compareExactly(const LoopState &original, const LoopState &result, Term guard) {
  auto differ = [&](const Lane &before, const Lane &after) {
    return terms.either(!terms.equal(before.value, after.value),
                        terms.differ(before.isPoison, after.isPoison));
  };
  for (auto [before, after] : llvm::zip(original.carried, result.carried))
    add(terms.both(guard, differ(before, after)));
  for (auto [before, after] : llvm::zip(original.buffers, result.buffers))
    for (Term address : before.findSuspects(after))
      add(differ(before.read(problem, address), after.read(problem, address)));
}

} // namespace nestfuzz::equivalence
