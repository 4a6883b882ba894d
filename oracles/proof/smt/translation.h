// Terms as Z3 expressions.
#pragma once

#include "oracles/proof/smt/solver.h"

#include <z3++.h>

namespace nestfuzz::smt {

/// Roughly the size of the circuit that Z3 makes of `query`.
uint64_t countGates(const Query &query);

/// Throws `z3::exception`, as Z3 does, if a term has no translation.
class Translation {
public:
  Translation(z3::context &context, const Query &query);

  /// The formula, and the ranges of its variables.
  const z3::expr_vector &assertions() const { return asserted; }
  Model readModel(const z3::model &model);

private:
  bool usesBits() const { return query.theory == Theory::BitVectors; }
  unsigned widthOf(Term term) const;
  z3::expr named(const z3::expr &bits);
  z3::expr numeral(Integer value, unsigned width);
  z3::expr truth(Term term) const;
  /// With bit-vectors, the low `width` bits of `term`; with integers, `term`.
  z3::expr number(Term term, unsigned width);
  z3::expr sum(llvm::ArrayRef<Summand> summands, Integer constant, unsigned width);

  z3::expr translate(Term term);
  z3::expr comparison(const Node &node);
  z3::expr leaf(Term term, const std::string &name);
  z3::expr division(Term term);
  z3::expr bitwise(const Node &node, LaneFunction function);

  z3::context &context;
  const Query &query;
  const Terms &terms;
  z3::expr_vector asserted;
  std::vector<Term> leaves;
  /// By node and width. Sums and products are made at the width that each user asks for; all
  /// else is made once, under width 0.
  llvm::DenseMap<std::pair<uint32_t, unsigned>, z3::expr> made;
};

} // namespace nestfuzz::smt
