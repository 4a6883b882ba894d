// The integer terms. Sums are kept in one normal form, and every term carries its range.
#include "oracles/proof/smt/terms.h"

#include "llvm/ADT/STLExtras.h"

namespace nestfuzz::smt {
namespace {

/// A wrapped sum absorbs the wrapped sums inside it up to this length, so that reassociated integer
/// code is one term. Longer ones would cost the square of their length.
constexpr size_t kLongestAbsorbingSum = 64;

} // namespace

Linear Terms::linearOf(Term term) const {
  const Node &node = (*this)[term];
  if (node.kind != Kind::Sum && node.kind != Kind::Constant)
    return {.summands = {{1, term}}};
  return {llvm::SmallVector<Summand, 4>(summandsOf(node)), node.constant};
}

Integer Terms::multiplyAdd(Integer sum, Integer a, Integer b) {
  Integer result = 0;
  if (__builtin_mul_overflow(a, b, &result) || __builtin_add_overflow(result, sum, &result) ||
      result >= kUnbounded || result <= -kUnbounded) {
    overflowed = true;
    return 1;
  }
  return result;
}

void Terms::accumulate(Linear &sum, Term term, Integer factor) {
  if (factor == 0)
    return;
  Linear addend = linearOf(term);
  sum.constant = multiplyAdd(sum.constant, addend.constant, factor);
  auto *position = sum.summands.begin();
  for (const Summand &summand : addend.summands) {
    while (position != sum.summands.end() && position->term < summand.term)
      ++position;
    if (position == sum.summands.end() || position->term != summand.term)
      position = sum.summands.insert(position, {0, summand.term});
    position->factor = multiplyAdd(position->factor, summand.factor, factor);
    if (position->factor == 0)
      position = sum.summands.erase(position);
  }
}

Range Terms::rangeOf(const Linear &linear) const {
  Range range{linear.constant, linear.constant};
  for (auto [factor, term] : linear.summands)
    range = range + (factor == 1 ? rangeOf(term) : rangeOf(term) * Range{factor, factor});
  return range;
}

Term Terms::sum(const Linear &linear) {
  if (linear.summands.empty())
    return constant(linear.constant);
  if (linear.summands.size() == 1 && linear.constant == 0 && linear.summands[0].factor == 1)
    return linear.summands[0].term;
  return intern({.constant = linear.constant, .range = rangeOf(linear), .kind = Kind::Sum},
                linear.summands);
}

Term Terms::addScaled(Term a, Term b, Integer factor) {
  if (b == zero || factor == 0)
    return a;
  if (a == zero && factor == 1)
    return b;
  if (isConstant(a) && isConstant(b))
    return constant(multiplyAdd((*this)[a].constant, (*this)[b].constant, factor));
  Linear linear = linearOf(a);
  accumulate(linear, b, factor);
  return sum(linear);
}

Term Terms::multiply(Term a, Term b) {
  if (auto factor = constantOf(b))
    return scale(a, *factor);
  if (auto factor = constantOf(a))
    return scale(b, *factor);
  // Multiplying out the constants lets neighbouring addresses differ by a stride.
  for (auto [left, right] : {std::pair(a, b), std::pair(b, a)}) {
    Integer offset = (*this)[left].kind == Kind::Sum ? (*this)[left].constant : 0;
    if (offset != 0 && magnitude(offset) < powerOfTwo(31))
      return addScaled(multiply(add(left, -offset), right), right, offset);
  }
  return intern({.range = rangeOf(a) * rangeOf(b),
                 .kind = Kind::Product,
                 .operands = {std::min(a, b), std::max(a, b)}});
}

Terms::Split Terms::splitMultiples(Term a, Integer divisor) {
  Linear whole = linearOf(a);
  Linear quotient{.constant = floorDivide(whole.constant, divisor)};
  Linear rest{.constant = whole.constant - quotient.constant * divisor};
  for (auto [factor, term] : whole.summands) {
    if (factor % divisor == 0)
      quotient.summands.push_back({factor / divisor, term});
    else
      rest.summands.push_back({factor, term});
  }
  return {sum(quotient), sum(rest)};
}

Term Terms::floorDiv(Term a, Term divisor) {
  divisor = max(divisor, one);
  Term whole = zero;
  Range range = rangeOf(a).hull({0, 0});
  if (auto by = constantOf(divisor)) {
    Split split = splitMultiples(a, *by);
    whole = split.quotient;
    a = split.rest;
    range = rangeOf(a);
    if (range.isBounded())
      range = {floorDivide(range.low, *by), floorDivide(range.high, *by)};
  }
  return add(whole, intern({.range = range, .kind = Kind::FloorDiv, .operands = {a, divisor}}));
}

Term Terms::ceilDiv(Term a, Term divisor) { return add(floorDiv(add(a, -1), divisor), 1); }

Term Terms::mod(Term a, Term divisor) {
  divisor = max(divisor, one);
  if (auto by = constantOf(divisor)) {
    const Node &inner = (*this)[a];
    if (inner.kind == Kind::Mod && constantOf(inner.operands[1]).value_or(*by + 1) % *by == 0)
      return mod(inner.operands[0], divisor);
    a = splitMultiples(a, *by).rest;
    Range range = rangeOf(a);
    Integer quotient = floorDivide(range.low, *by);
    if (range.isBounded() && quotient == floorDivide(range.high, *by))
      return add(a, -quotient * *by);
  }
  Range range = rangeOf(divisor).isBounded() ? Range{0, rangeOf(divisor).high - 1} : Range{};
  return intern({.range = range, .kind = Kind::Mod, .operands = {a, divisor}});
}

Term Terms::min(Term a, Term b) {
  if (atMost(a, b) == Term::True)
    return a;
  if (atMost(b, a) == Term::True)
    return b;
  Range range{std::min(rangeOf(a).low, rangeOf(b).low), std::min(rangeOf(a).high, rangeOf(b).high)};
  return intern({.range = range.isBounded() ? range : Range{},
                 .kind = Kind::Min,
                 .operands = {std::min(a, b), std::max(a, b)}});
}

Term Terms::max(Term a, Term b) {
  if (atMost(b, a) == Term::True)
    return a;
  if (atMost(a, b) == Term::True)
    return b;
  Range range{std::max(rangeOf(a).low, rangeOf(b).low), std::max(rangeOf(a).high, rangeOf(b).high)};
  return intern({.range = range.isBounded() ? range : Range{},
                 .kind = Kind::Max,
                 .operands = {std::min(a, b), std::max(a, b)}});
}

Term Terms::wrap(Term a, unsigned width) {
  Range lane = Range::ofWidth(width);
  if (lane.contains(rangeOf(a)))
    return a;
  Linear outer = linearOf(a);
  Linear flat{.constant = wrapToWidth(outer.constant, width)};
  for (auto [factor, term] : outer.summands) {
    const Node &node = (*this)[term];
    bool isAbsorbed = node.kind == Kind::Wrap && node.tag >= width &&
                      (*this)[node.operands[0]].summandCount < kLongestAbsorbingSum &&
                      magnitude(factor) < powerOfTwo(32);
    accumulate(flat, isAbsorbed ? node.operands[0] : term, wrapToWidth(factor, width));
  }
  flat.constant = wrapToWidth(flat.constant, width);
  for (Summand &summand : flat.summands)
    summand.factor = wrapToWidth(summand.factor, width);
  llvm::erase_if(flat.summands, [](const Summand &summand) { return summand.factor == 0; });
  a = sum(flat);
  if (lane.contains(rangeOf(a)))
    return a;
  return intern({.range = lane, .tag = width, .kind = Kind::Wrap, .operands = {a}});
}

Term Terms::rebuild(Term term, llvm::function_ref<Term(Term)> replace) {
  Node node = (*this)[term];
  std::array<Term, 3> operands = node.operands;
  llvm::transform(operands, operands.begin(), replace);
  auto isKept = [&](const Summand &summand) { return replace(summand.term) == summand.term; };
  if (operands == node.operands && llvm::all_of(summandsOf(node), isKept))
    return term;
  auto [a, b, c] = operands;
  // clang-format off
  switch (node.kind) {
  case Kind::And: return both(a, b);
  case Kind::AtMost: return atMost(a, constant(node.constant));
  case Kind::Equals: return equal(a, constant(node.constant));
  case Kind::Apply: return apply(static_cast<Symbol>(node.tag), a, b);
  case Kind::Product: return multiply(a, b);
  case Kind::FloorDiv: return floorDiv(a, b);
  case Kind::Mod: return mod(a, b);
  case Kind::Min: return min(a, b);
  case Kind::Max: return max(a, b);
  case Kind::IfThenElse: return ifThenElse(a, b, c);
  case Kind::Wrap: return wrap(a, node.tag);
  case Kind::Lane:
    return apply(LaneFunction::fromTag(node.tag),
                 llvm::ArrayRef(operands).drop_back(llvm::count(operands, Term::False)));
  default: break;
  }
  // clang-format on
  Linear linear{.constant = node.constant};
  for (auto [factor, part] : summandsOf(node))
    accumulate(linear, replace(part), factor);
  return sum(linear);
}

} // namespace nestfuzz::smt
