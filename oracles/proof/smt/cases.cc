#include "oracles/proof/smt/cases.h"

#include "oracles/proof/smt/refute.h"

#include "llvm/ADT/DenseSet.h"

namespace nestfuzz::smt {
namespace {

constexpr Integer kMaxValues = 33;
constexpr unsigned kMaxDepth = 200;
constexpr uint64_t kTermsPerUnit = 4;

/// The first term that is computed from variables alone and has few values. An integer is better
/// than a comparison, since it settles many of them.
std::optional<Term> findPivot(const Terms &terms, Term focus) {
  llvm::DenseSet<uint32_t> readsFunction;
  std::optional<Term> comparison;
  for (Term part : terms.reachableFrom(focus)) {
    const Node &node = terms[part];
    auto reads = [&](Term operand) { return readsFunction.contains(indexOf(operand)); };
    if (node.kind == Kind::Apply || llvm::any_of(node.operands, reads) ||
        llvm::any_of(terms.summandsOf(node), [&](Summand summand) { return reads(summand.term); }))
      readsFunction.insert(indexOf(part));
    else if (node.isTruth() && !comparison)
      comparison = part;
    else if (!node.isTruth() && node.kind != Kind::Constant && node.kind != Kind::Sum &&
             node.range.high - node.range.low < kMaxValues)
      return part;
  }
  return comparison;
}

class Splitter {
public:
  Splitter(Terms &terms, Budget &budget, llvm::function_ref<bool(Term)> visit)
      : terms(terms), budget(budget), visit(visit) {}

  /// `assumed` says which case this is; the other two are already simplified by it.
  bool split(Term assumed, Term focus, Term context, unsigned depth) {
    if (terms.hasOverflowed())
      return false;
    if (focus == Term::False || context == Term::False)
      return true;
    std::optional<Term> pivot = findPivot(terms, focus);
    if (!pivot || depth == kMaxDepth)
      return visit(terms.both(assumed, terms.both(focus, context)));
    std::vector<Term> parts = terms.reachableFrom({focus, context});
    bool isTruth = terms[*pivot].isTruth();
    Range range = isTruth ? Range{0, 1} : terms.rangeOf(*pivot);
    for (Integer value = range.low; value <= range.high; ++value) {
      if (budget.remaining() == 0)
        return false;
      Term fixed = isTruth ? static_cast<Term>(value) : terms.constant(value);
      Term holds = isTruth ? !terms.differ(*pivot, fixed) : terms.equal(*pivot, fixed);
      Term narrower = terms.both(assumed, holds);
      if (depth > 0 && refute(terms, narrower, budget.spent))
        continue;
      auto [newFocus, newContext] = substitute(parts, *pivot, fixed, {focus, context});
      if (!split(narrower, newFocus, newContext, depth + 1))
        return false;
    }
    return true;
  }

private:
  std::array<Term, 2> substitute(llvm::ArrayRef<Term> parts, Term pivot, Term value,
                                 std::array<Term, 2> roots) {
    llvm::DenseMap<uint32_t, Term> changed = {{indexOf(pivot), value}};
    auto replace = [&](Term term) {
      auto found = changed.find(indexOf(term));
      if (found == changed.end())
        return term;
      return isNegated(term) ? !found->second : found->second;
    };
    for (Term part : parts)
      if (Term rebuilt = part > pivot ? terms.rebuild(part, replace) : part; rebuilt != part)
        changed[indexOf(part)] = rebuilt;
    budget.spent += (parts.size() + changed.size()) / kTermsPerUnit + 1;
    return {replace(roots[0]), replace(roots[1])};
  }

  Terms &terms;
  Budget &budget;
  llvm::function_ref<bool(Term)> visit;
};

} // namespace

bool forEachCase(Terms &terms, Term focus, Term context, Budget &budget,
                 llvm::function_ref<bool(Term)> visit) {
  return Splitter(terms, budget, visit).split(Term::True, focus, context, 0) &&
         !terms.hasOverflowed();
}

} // namespace nestfuzz::smt
