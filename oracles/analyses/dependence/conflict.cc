#include "oracles/analyses/dependence/conflict.h"

namespace nestfuzz::dependence {

Instance &Conflicts::second(const Pair &pair) {
  return seconds.try_emplace(pair.sharedLoops, universe, &first, pair.sharedLoops).first->second;
}

Term Conflicts::allEqual(llvm::ArrayRef<Term> a, llvm::ArrayRef<Term> b) {
  Term equal = Term::True;
  for (auto [left, right] : llvm::zip(a, b))
    equal = universe.terms.both(equal, universe.terms.equal(left, right));
  return equal;
}

Term Conflicts::isSameElement(const View &a, const TermList &inA, const View &b,
                              const TermList &inB) {
  smt::Terms &terms = universe.terms;
  if (!a.axes || !b.axes)
    return terms.equal(a.layout.addressOf(terms, inA), b.layout.addressOf(terms, inB));
  Term same = Term::True;
  for (auto [x, y] : llvm::zip(*a.axes, *b.axes)) {
    Term left = x.runs ? inA[*x.runs] : terms.zero;
    Term right = y.runs ? inB[*y.runs] : terms.zero;
    Term agree = x.origin == y.origin && x.step == y.step
                     ? terms.either(terms.equal(left, right), terms.equal(x.step, terms.zero))
                     : terms.equal(terms.add(x.origin, terms.multiply(left, x.step)),
                                   terms.add(y.origin, terms.multiply(right, y.step)));
    same = terms.both(same, agree);
  }
  return same;
}

/// Each iteration's allocation is a buffer of its own.
Term Conflicts::mayBeSameBuffer(const Pair &pair, const View &a, const View &b) {
  if (a.root != b.root && a.root != kAnyRoot && b.root != kAnyRoot)
    return Term::False;
  if (a.mayBeOld || b.mayBeOld || a.root < 0)
    return Term::True;
  auto allocation = static_cast<kernel::ValueId>(a.root);
  return universe.nest.loopDepthOf(allocation) <= pair.sharedLoops ? Term::True : Term::False;
}

Conflict Conflicts::of(const Pair &pair) {
  std::optional<ScopeId> carrier = pair.carrier();
  bool isInOrder = carrier || (&pair.source < &pair.destination &&
                               pair.source.instruction != pair.destination.instruction);
  if (!isInOrder || !universe.nest.mayShareBuffer(pair.source, pair.destination))
    return {};
  smt::Terms &terms = universe.terms;
  Instance &later = second(pair);
  const Touch &source = first.touch(pair.source);
  const Touch &destination = later.touch(pair.destination);
  Conflict conflict{.source = &source, .destination = &destination};
  for (const View &a : source.views) {
    for (const View &b : destination.views) {
      Term overlap = terms.both(mayBeSameBuffer(pair, a, b), terms.both(a.when, b.when));
      if (overlap != Term::False)
        overlap = terms.both(overlap, isSameElement(a, source.element, b, destination.element));
      conflict.formula = terms.either(conflict.formula, overlap);
    }
  }
  for (ScopeId loop : pair.commonLoops)
    conflict.distances.push_back(terms.subtract(later.induction(loop), first.induction(loop)));
  Term ordered = carrier ? terms.less(terms.zero, conflict.distances[pair.depth - 1]) : Term::True;
  conflict.formula = terms.both(terms.both(conflict.formula, ordered),
                                terms.both(source.happens, destination.happens));
  return conflict;
}

TermList Conflicts::inductions(const Pair &pair, bool ofDestination) {
  const Nest &nest = universe.nest;
  Instance &instance = ofDestination ? second(pair) : first;
  TermList values;
  for (ScopeId loop : nest.scopes[(ofDestination ? pair.destination : pair.source).scope].loops)
    if (nest.scopes[loop].kind == Scope::Kind::Loop)
      values.push_back(instance.induction(loop));
  return values;
}

} // namespace nestfuzz::dependence
