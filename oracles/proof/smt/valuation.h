// Direct evaluation of terms, which checks a model without Z3.
#pragma once

#include "oracles/proof/smt/terms.h"

#include "llvm/ADT/DenseMap.h"

namespace nestfuzz::smt {

/// Z3's values for the variables and the applications of unknown functions in a query.
using Model = llvm::DenseMap<Term, Integer>;

/// The values of some terms and of all their parts. Float operations are the real ones here.
class Valuation {
public:
  /// Gives the value of a Variable, or of an Apply to `a` and `b`.
  using Leaves = llvm::function_ref<Integer(Term leaf, Integer a, Integer b)>;

  Valuation(const Terms &terms, llvm::ArrayRef<Term> roots, Leaves leaves);
  /// A leaf that `model` lacks takes the value nearest to zero.
  Valuation(const Terms &terms, llvm::ArrayRef<Term> roots, const Model &model);

  /// A truth value is 0 or 1.
  Integer operator[](Term term) const { return values[indexOf(term)] ^ (isNegated(term) ? 1 : 0); }
  bool holds(Term truth) const { return (*this)[truth] != 0; }
  /// False if a value that matters beyond its low 64 bits outgrew `Integer`.
  bool isExact() const { return exact; }

private:
  Integer evaluate(const Terms &terms, Term term, Leaves leaves);

  std::vector<Integer> values;
  bool exact = true;
};

/// `model`'s value for a leaf, or the one nearest to zero that it can take.
Integer valueIn(const Model &model, const Terms &terms, Term leaf);

} // namespace nestfuzz::smt
