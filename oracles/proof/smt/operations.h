// The kernel's scalar operations and affine expressions as terms.
#pragma once

#include "oracles/kernel/typed.h"
#include "oracles/proof/smt/terms.h"

namespace nestfuzz::smt {

/// The i1 lane for a truth value, and back.
inline Term laneOfTruth(Terms &terms, Term truth) {
  return terms.ifThenElse(truth, terms.constant(-1), terms.zero);
}
inline Term truthOfLane(Terms &terms, Term lane) { return terms.less(lane, terms.zero); }

struct ScalarTerms {
  /// Means nothing if the operation is undefined or gives poison.
  Term value;
  Term isPoison = Term::False;
  Term isUndefined = Term::False;
};

/// `kernel::applyScalar` on terms; `operands` are as many as `op` takes.
ScalarTerms applyScalar(Terms &terms, kernel::ScalarOp op, kernel::Flags flags,
                        kernel::ScalarType from, kernel::ScalarType to,
                        llvm::ArrayRef<Term> operands);

struct AffineTerms {
  Term value;
  Term hasBadDivisor = Term::False;
  Term overflows = Term::False;
};

/// `kernel::evaluate` on terms. The value is exact even if it overflows.
AffineTerms evaluateAffine(Terms &terms, const kernel::AffineExpr &expr,
                           llvm::function_ref<Term(kernel::ValueId)> valueOf);

/// `values` is not empty.
Term leastOf(Terms &terms, llvm::ArrayRef<Term> values);
Term greatestOf(Terms &terms, llvm::ArrayRef<Term> values);
/// What an AffineTest gives for the values of its expressions.
Term passesTest(Terms &terms, const kernel::Instruction &test, llvm::ArrayRef<Term> values);

/// The range that an argument of `type` comes in from.
Range rangeOfArgument(kernel::ScalarType type, bool isSize);
/// The range of a dynamic size of an argument.
inline constexpr Range kSizeRange = {0, (Integer{1} << 31) - 1};

} // namespace nestfuzz::smt
