#include "oracles/proof/smt/view.h"

#include "llvm/ADT/STLExtras.h"

namespace nestfuzz::smt {

using kernel::kDynamic;

Layout Layout::fresh(Terms &terms, const kernel::Type &type, llvm::ArrayRef<Term> sizes) {
  Layout layout{terms.constant(type.offset == kDynamic ? 0 : type.offset), TermList(sizes),
                TermList(sizes.size())};
  Term dense = terms.one;
  for (size_t dimension = sizes.size(); dimension-- > 0;) {
    bool isFixed = !type.strides.empty() && type.strides[dimension] != kDynamic;
    layout.strides[dimension] = isFixed ? terms.constant(type.strides[dimension]) : dense;
    if (dimension > 0)
      dense = terms.multiply(layout.strides[dimension], sizes[dimension]);
  }
  return layout;
}

Layout Layout::reinterpreted(llvm::ArrayRef<Term> values) {
  size_t rank = values.size() / 2;
  return {values.front(), TermList(values.slice(1, rank)), TermList(values.take_back(rank))};
}

Layout Layout::slice(Terms &terms, llvm::ArrayRef<Term> values,
                     llvm::ArrayRef<int64_t> kept) const {
  size_t rank = sizes.size();
  Layout result{addressOf(terms, values.take_front(rank))};
  for (int64_t dimension : kept) {
    result.sizes.push_back(values[rank + dimension]);
    result.strides.push_back(terms.multiply(strides[dimension], values[2 * rank + dimension]));
  }
  return result;
}

Term Layout::holdsSlice(Terms &terms, llvm::ArrayRef<Term> values) const {
  size_t rank = sizes.size();
  Term hasSizes = Term::True, isEmpty = Term::False, isInside = Term::True;
  for (size_t dimension = 0; dimension < rank; ++dimension) {
    Term first = values[dimension];
    Term size = values[rank + dimension];
    Term last = terms.add(first, terms.multiply(terms.add(size, -1), values[2 * rank + dimension]));
    hasSizes = terms.both(hasSizes, terms.atMost(terms.zero, size));
    isEmpty = terms.either(isEmpty, terms.atMost(size, terms.zero));
    for (Term index : {first, last})
      isInside = terms.both(isInside, terms.indexes(index, sizes[dimension]));
  }
  return terms.both(hasSizes, terms.either(isEmpty, isInside));
}

Term Layout::fits(Terms &terms, const kernel::Type &type, bool freesUnitStrides) const {
  auto matches = [&](Term value, int64_t claim) {
    return claim == kDynamic ? Term::True : terms.equal(value, terms.constant(claim));
  };
  Term hasSizes = Term::True;
  Term hasLayout = matches(offset, type.offset);
  TermList dense = fresh(terms, type, sizes).strides;
  for (auto [dimension, size, stride] : llvm::enumerate(sizes, strides)) {
    hasSizes = terms.both(hasSizes, matches(size, type.shape[dimension]));
    Term hasStride = type.strides.empty() ? terms.equal(stride, dense[dimension])
                                          : matches(stride, type.strides[dimension]);
    if (freesUnitStrides)
      hasStride = terms.either(hasStride, terms.equal(size, terms.one));
    hasLayout = terms.both(hasLayout, hasStride);
  }
  return terms.both(hasSizes, terms.either(isEmpty(terms), hasLayout));
}

Term Layout::hasValidSizes(Terms &terms) const {
  Term isValid = Term::True;
  for (Term size : sizes)
    isValid = terms.both(isValid, terms.atMost(terms.zero, size));
  return isValid;
}

bool Layout::isDense(Terms &terms) const { return strides == fresh(terms, {}, sizes).strides; }

Term Layout::isEmpty(Terms &terms) const {
  Term hasNone = Term::False;
  for (Term size : sizes)
    hasNone = terms.either(hasNone, terms.atMost(size, terms.zero));
  return hasNone;
}

std::pair<Term, Term> Layout::field(Terms &terms, kernel::Field field, Term dimension) const {
  if (field == kernel::Field::Offset)
    return {offset, Term::True};
  const TermList &values = field == kernel::Field::Size ? sizes : strides;
  Term chosen = values.empty() ? terms.zero : values.front();
  for (auto [index, value] : llvm::enumerate(values))
    chosen = terms.ifThenElse(terms.equal(dimension, terms.constant(index)), value, chosen);
  return {chosen, terms.indexes(dimension, terms.constant(values.size()))};
}

Term Layout::holds(Terms &terms, llvm::ArrayRef<Term> subscripts) const {
  Term isInside = Term::True;
  for (auto [subscript, size] : llvm::zip(subscripts, sizes))
    isInside = terms.both(isInside, terms.indexes(subscript, size));
  return isInside;
}

Term Layout::addressOf(Terms &terms, llvm::ArrayRef<Term> subscripts) const {
  Term address = offset;
  for (auto [subscript, stride] : llvm::zip(subscripts, strides))
    address = terms.add(address, terms.multiply(subscript, stride));
  return address;
}

Term Layout::positionOf(Terms &terms, llvm::ArrayRef<Term> subscripts) const {
  Term position = terms.zero;
  for (auto [subscript, size] : llvm::zip(subscripts, sizes))
    position = terms.add(terms.multiply(position, size), subscript);
  return position;
}

Term Layout::addressAt(Terms &terms, Term position) const {
  TermList subscripts(sizes.size());
  for (size_t dimension = sizes.size(); dimension-- > 0;) {
    subscripts[dimension] = dimension == 0 ? position : terms.mod(position, sizes[dimension]);
    position = terms.floorDiv(position, sizes[dimension]);
  }
  return addressOf(terms, subscripts);
}

Term Layout::elementCount(Terms &terms) const {
  Term count = terms.one;
  for (Term size : sizes)
    count = terms.multiply(count, size);
  return count;
}

Term Layout::extent(Terms &terms) const {
  TermList last;
  for (Term size : sizes)
    last.push_back(terms.add(size, -1));
  return terms.ifThenElse(isEmpty(terms), terms.zero, terms.add(addressOf(terms, last), 1));
}

} // namespace nestfuzz::smt
