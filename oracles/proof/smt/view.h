// The layout of a memref as terms, for both oracles that use Z3.
#pragma once

#include "oracles/kernel/program.h"
#include "oracles/proof/smt/terms.h"

namespace nestfuzz::smt {

using TermList = llvm::SmallVector<Term, 3>;

/// Where a view's elements lie in its allocation.
struct Layout {
  Term offset;
  TermList sizes, strides;

  bool operator==(const Layout &) const = default;

  /// Row-major at offset 0, but for what `type` fixes.
  static Layout fresh(Terms &terms, const kernel::Type &type, llvm::ArrayRef<Term> sizes);
  /// From the values of a Reinterpret's expressions.
  static Layout reinterpreted(llvm::ArrayRef<Term> values);
  /// From the values of a Subview's expressions, and the dimensions that it keeps.
  Layout slice(Terms &terms, llvm::ArrayRef<Term> values, llvm::ArrayRef<int64_t> kept) const;
  /// Whether that slice is defined.
  Term holdsSlice(Terms &terms, llvm::ArrayRef<Term> values) const;
  /// Whether what `type` fixes is true. Of a view without elements only the sizes count. With
  /// `freesUnitStrides`, a dimension of size 1 may have any stride.
  Term fits(Terms &terms, const kernel::Type &type, bool freesUnitStrides = false) const;
  Term hasValidSizes(Terms &terms) const;
  /// Whether it is plainly row-major, without gaps.
  bool isDense(Terms &terms) const;
  Term isEmpty(Terms &terms) const;
  /// What a Describe gives, and whether `dimension` exists.
  std::pair<Term, Term> field(Terms &terms, kernel::Field field, Term dimension) const;

  Term holds(Terms &terms, llvm::ArrayRef<Term> subscripts) const;
  Term addressOf(Terms &terms, llvm::ArrayRef<Term> subscripts) const;
  /// The position of an element in row-major order.
  Term positionOf(Terms &terms, llvm::ArrayRef<Term> subscripts) const;
  /// The address of the element at a position.
  Term addressAt(Terms &terms, Term position) const;
  Term elementCount(Terms &terms) const;
  /// The size of the smallest allocation that holds it, if no stride is negative.
  Term extent(Terms &terms) const;
};

} // namespace nestfuzz::smt
