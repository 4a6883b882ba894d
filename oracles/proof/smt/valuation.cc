#include "oracles/proof/smt/valuation.h"

namespace nestfuzz::smt {

Integer valueIn(const Model &model, const Terms &terms, Term leaf) {
  auto found = model.find(leaf);
  if (found != model.end())
    return found->second;
  return std::clamp<Integer>(0, terms.rangeOf(leaf).low, terms.rangeOf(leaf).high);
}

Valuation::Valuation(const Terms &terms, llvm::ArrayRef<Term> roots, Leaves leaves) {
  std::vector<Term> parts = terms.reachableFrom(roots);
  values.resize(parts.empty() ? 1 : indexOf(parts.back()) + 1);
  for (Term part : parts)
    values[indexOf(part)] = evaluate(terms, part, leaves);
}

Valuation::Valuation(const Terms &terms, llvm::ArrayRef<Term> roots, const Model &model)
    : Valuation(terms, roots,
                [&](Term leaf, Integer, Integer) { return valueIn(model, terms, leaf); }) {}

Integer Valuation::evaluate(const Terms &terms, Term term, Leaves leaves) {
  const Node &node = terms[term];
  Integer a = (*this)[node.operands[0]];
  Integer b = (*this)[node.operands[1]];
  Integer c = (*this)[node.operands[2]];
  // Overflow keeps the low bits, which is all that a Wrap looks at.
  auto multiplyAdd = [&](Integer sum, Integer x, Integer y) {
    Integer product = 0;
    bool overflows = __builtin_mul_overflow(x, y, &product);
    overflows |= __builtin_add_overflow(sum, product, &sum);
    exact &= !overflows;
    return sum;
  };
  // clang-format off
  switch (node.kind) {
  case Kind::False: return 0;
  case Kind::And: return a & b;
  case Kind::AtMost: return a <= node.constant;
  case Kind::Equals: return a == node.constant;
  case Kind::Constant: return node.constant;
  case Kind::Variable: case Kind::Apply: return leaves(term, a, b);
  case Kind::Product: return multiplyAdd(0, a, b);
  case Kind::FloorDiv: return b < 1 ? 0 : floorDivide(a, b);
  case Kind::Mod: return b < 1 ? 0 : a % b + (a % b < 0 ? b : 0);
  case Kind::Min: return std::min(a, b);
  case Kind::Max: return std::max(a, b);
  case Kind::IfThenElse: return a ? b : c;
  case Kind::Wrap: return wrapToWidth(a, node.tag);
  case Kind::Lane: return LaneFunction::fromTag(node.tag).apply(a, b, c);
  case Kind::Sum: break;
  }
  // clang-format on
  Integer sum = node.constant;
  for (auto [factor, part] : terms.summandsOf(node))
    sum = multiplyAdd(sum, factor, (*this)[part]);
  return sum;
}

} // namespace nestfuzz::smt
