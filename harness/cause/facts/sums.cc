#include "harness/cause/facts/sums.h"

namespace nestfuzz::cause {
namespace {

using Kind = mlir::AffineExprKind;

int64_t wrappingMultiplyAdd(int64_t sum, int64_t factor, int64_t value) {
  return static_cast<uint64_t>(sum) + static_cast<uint64_t>(factor) * value;
}

Sum sumOfAtom(size_t atom) { return {.terms = {{static_cast<unsigned>(atom), 1}}}; }

Range rangeOfOperation(Kind kind, Range left, Range right) {
  if (kind == Kind::Mul)
    return left.least > 0 && right.least > 0
               ? Range{left.least * right.least, left.most * right.most}
               : Range{};
  if (kind == Kind::Mod)
    return {0, right.most - 1};
  if (right.least != right.most || right.least < 1)
    return left.least >= 0 ? Range{0, left.most} : Range{};
  auto round = [&](double value) {
    return kind == Kind::FloorDiv ? std::floor(value / right.least)
                                  : std::ceil(value / right.least);
  };
  return {round(left.least), round(left.most)};
}

} // namespace

Sum Sum::plus(const Sum &other, int64_t factor) const {
  Sum sum{wrappingMultiplyAdd(constant, factor, other.constant), terms};
  for (const Term &term : other.terms) {
    auto *at = llvm::partition_point(sum.terms, [&](Term each) { return each.atom < term.atom; });
    if (at == sum.terms.end() || at->atom != term.atom)
      at = sum.terms.insert(at, {term.atom, 0});
    at->factor = wrappingMultiplyAdd(at->factor, factor, term.factor);
    if (at->factor == 0)
      sum.terms.erase(at);
  }
  return sum;
}

void Sums::defineUnknown(mlir::Value value, Range range, Sites varies, Sites home) {
  define(value, sumOfAtom(atoms.size()));
  atoms.push_back({.value = value, .range = range, .varies = varies, .home = home});
}

Sum Sums::of(mlir::Value value) {
  if (!byValue.contains(value))
    defineUnknown(value, {}, 0, 0);
  return byValue[value];
}

Sum Sums::of(mlir::AffineExpr expr, mlir::ValueRange operands, unsigned dimensions) {
  if (auto constant = llvm::dyn_cast<mlir::AffineConstantExpr>(expr))
    return {constant.getValue()};
  if (auto dimension = llvm::dyn_cast<mlir::AffineDimExpr>(expr))
    return of(operands[dimension.getPosition()]);
  if (auto symbol = llvm::dyn_cast<mlir::AffineSymbolExpr>(expr))
    return of(operands[dimensions + symbol.getPosition()]);
  auto binary = llvm::cast<mlir::AffineBinaryOpExpr>(expr);
  Sum left = of(binary.getLHS(), operands, dimensions);
  return combine(expr.getKind(), left, of(binary.getRHS(), operands, dimensions));
}

Sum Sums::combine(Kind kind, const Sum &left, const Sum &right) {
  if (kind == Kind::Add)
    return withRemainder(left.plus(right));
  if (kind == Kind::Mul && (left.isConstant() || right.isConstant()))
    return left.isConstant() ? Sum().plus(right, left.constant) : Sum().plus(left, right.constant);
  if (left.isConstant() && right.isConstant() && right.constant > 0) {
    int64_t remainder = llvm::mod(left.constant, right.constant);
    int64_t quotient = llvm::divideFloorSigned(left.constant, right.constant);
    return {kind == Kind::Mod ? remainder : quotient + (kind == Kind::CeilDiv && remainder != 0)};
  }
  if (kind == Kind::Mod && right.isConstant() && right.constant > 0 &&
      llvm::all_of(left.terms, [&](Sum::Term term) { return term.factor % right.constant == 0; }))
    return {llvm::mod(left.constant, right.constant)};

  llvm::SmallVector<int64_t, 8> key{static_cast<int64_t>(kind)};
  for (const Sum *operand : {&left, &right}) {
    key.append({operand->constant, static_cast<int64_t>(operand->terms.size())});
    for (Sum::Term term : operand->terms)
      key.append({term.atom, term.factor});
  }
  auto [entry, isNew] = byOperation.try_emplace(std::move(key), atoms.size());
  if (isNew)
    atoms.push_back({.kind = kind,
                     .left = left,
                     .right = right,
                     .range = rangeOfOperation(kind, rangeOf(left), rangeOf(right)),
                     .varies = variationOf(left) | variationOf(right),
                     .home = homeOf(left) | homeOf(right),
                     .divisions = llvm::SaturatingAdd(divisionsOf(left), divisionsOf(right),
                                                      unsigned{kind != Kind::Mul})});
  // The atom stays, since a pass may fail on it before it cancels.
  if (std::optional<Sum> quotient = kind == Kind::Mul ? std::nullopt : exactQuotient(left, right))
    return kind == Kind::Mod ? Sum() : *quotient;
  return sumOfAtom(entry->second);
}

Sum Sums::withRemainder(const Sum &sum) {
  for (Sum::Term term : sum.terms) {
    const Atom &atom = atoms[term.atom];
    if (atom.kind != Kind::FloorDiv || term.factor >= 0 || atom.right.plus({term.factor}) != Sum())
      continue;
    if (std::ranges::includes(sum.terms, atom.left.terms))
      return sum.plus(atom.left, -1)
          .plus({.terms = {term}}, -1)
          .plus(combine(Kind::Mod, atom.left, atom.right));
  }
  return sum;
}

std::optional<Sum> Sums::exactQuotient(const Sum &dividend, const Sum &divisor) const {
  if (dividend.constant != 0 || dividend.isConstant() || divisor.isConstant() ||
      divisor != sumOfAtom(divisor.terms.front().atom))
    return std::nullopt;
  Sum quotient;
  for (auto [index, factor] : dividend.terms) {
    const Atom &atom = atoms[index];
    if (sumOfAtom(index) == divisor)
      quotient = quotient.plus({factor});
    else if (atom.isProduct() && (atom.left == divisor || atom.right == divisor))
      quotient = quotient.plus(atom.left == divisor ? atom.right : atom.left, factor);
    else
      return std::nullopt;
  }
  return quotient;
}

Range Sums::rangeOf(const Sum &sum) const {
  Range range{static_cast<double>(sum.constant), static_cast<double>(sum.constant)};
  for (auto [atom, factor] : sum.terms) {
    auto [least, most] = atoms[atom].range;
    range.least += factor * (factor > 0 ? least : most);
    range.most += factor * (factor > 0 ? most : least);
  }
  return range;
}

Range Sums::rangeOf(mlir::Value value) const {
  auto found = byValue.find(value);
  return found == byValue.end() ? Range{} : rangeOf(found->second);
}

Sites Sums::variationOf(const Sum &sum) const {
  Sites varies = 0;
  for (Sum::Term term : sum.terms)
    varies |= atoms[term.atom].varies;
  return varies;
}

Sites Sums::homeOf(const Sum &sum) const {
  Sites home = 0;
  for (Sum::Term term : sum.terms)
    home |= atoms[term.atom].home;
  return home;
}

unsigned Sums::divisionsOf(const Sum &sum) const {
  unsigned divisions = 0;
  for (Sum::Term term : sum.terms)
    divisions = llvm::SaturatingAdd(divisions, atoms[term.atom].divisions);
  return divisions;
}

} // namespace nestfuzz::cause
