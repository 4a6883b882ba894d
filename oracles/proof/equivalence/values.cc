#include "oracles/proof/equivalence/values.h"

namespace nestfuzz::equivalence {
namespace {

template <typename List>
List chooseEach(smt::Terms &terms, Term condition, const List &a, const List &b) {
  List chosen;
  for (auto [first, second] : llvm::zip(a, b))
    chosen.push_back(choose(terms, condition, first, second));
  return chosen;
}

/// Keeps one view for each buffer.
void addView(smt::Terms &terms, llvm::SmallVectorImpl<View> &views, View view, Term condition) {
  view.when = terms.both(view.when, condition);
  if (view.when == Term::False)
    return;
  auto *same = llvm::find_if(views, [&](const View &old) { return old.buffer == view.buffer; });
  if (same == views.end())
    return views.push_back(view);
  auto merge = [&](Term &old, Term added) { old = terms.ifThenElse(view.when, added, old); };
  merge(same->layout.offset, view.layout.offset);
  for (size_t dimension = 0; dimension < view.layout.sizes.size(); ++dimension) {
    merge(same->layout.sizes[dimension], view.layout.sizes[dimension]);
    merge(same->layout.strides[dimension], view.layout.strides[dimension]);
  }
  merge(same->isInside, view.isInside);
  merge(same->isPoison, view.isPoison);
  same->when = terms.either(same->when, view.when);
}

} // namespace

Lane choose(smt::Terms &terms, Term condition, const Lane &a, const Lane &b) {
  return {terms.ifThenElse(condition, a.value, b.value),
          terms.ifThenElse(condition, a.isUninitialised, b.isUninitialised),
          terms.ifThenElse(condition, a.isPoison, b.isPoison)};
}

Lanes choose(smt::Terms &terms, Term condition, const Lanes &a, const Lanes &b) {
  return chooseEach(terms, condition, a, b);
}

Value choose(smt::Terms &terms, Term condition, const Value &a, const Value &b) {
  Value chosen{choose(terms, condition, a.lanes, b.lanes)};
  join(terms, chosen.transfers, a.transfers, condition);
  join(terms, chosen.transfers, b.transfers, !condition);
  if (a.views == b.views) {
    chosen.views = a.views;
    return chosen;
  }
  for (const View &view : a.views)
    addView(terms, chosen.views, view, condition);
  for (const View &view : b.views)
    addView(terms, chosen.views, view, !condition);
  if (chosen.views.size() == 1)
    chosen.views.front().when = Term::True;
  return chosen;
}

Values choose(smt::Terms &terms, Term condition, const Values &a, const Values &b) {
  return chooseEach(terms, condition, a, b);
}

void join(smt::Terms &terms, Transfers &transfers, const Transfers &more, Term condition) {
  for (auto [transfer, isMember] : more)
    if (Term added = terms.both(condition, isMember); added != Term::False)
      transfers[transfer] = terms.either(transfers[transfer], added);
}

void spreadTaint(smt::Terms &terms, Lane &lane, const Lane &source) {
  lane.isUninitialised = terms.either(lane.isUninitialised, source.isUninitialised);
  lane.isPoison = terms.either(lane.isPoison, source.isPoison);
}

} // namespace nestfuzz::equivalence
