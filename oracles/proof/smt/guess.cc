#include "oracles/proof/smt/guess.h"

#include "oracles/kernel/input.h"

namespace nestfuzz::smt {

std::optional<Model> guess(const Terms &terms, Term formula, unsigned tries) {
  for (uint64_t seed = 0; seed < tries; ++seed) {
    auto draw = [&](Term leaf, Integer a, Integer b) {
      const Node &node = terms[leaf];
      uint64_t random = kernel::mix(kernel::mix(seed, node.tag), kernel::mix(a, b));
      // Variables are often sizes, and the values of functions are often cells.
      bool isWide = node.kind == Kind::Apply ? seed % 2 == 0 : seed % 8 == 7;
      Integer value = isWide ? static_cast<int64_t>(random) : Integer{random % (3 + seed % 9)} - 1;
      Integer count = node.range.high - node.range.low + 1;
      return node.range.contains(value) ? value : node.range.low + random % count;
    };
    Valuation values(terms, formula, draw);
    if (!values.holds(formula) || !values.isExact())
      continue;
    Model model;
    for (Term part : terms.reachableFrom(formula))
      if (terms[part].kind == Kind::Variable || terms[part].kind == Kind::Apply)
        model[part] = values[part];
    return model;
  }
  return std::nullopt;
}

} // namespace nestfuzz::smt
