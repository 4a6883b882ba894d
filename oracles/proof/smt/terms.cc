// The table of terms, and their logic. arithmetic.cc has the integers.
#include "oracles/proof/smt/terms.h"

#include "oracles/kernel/input.h"

#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/STLExtras.h"

#include <bit>

namespace nestfuzz::smt {
namespace {

uint32_t hashOf(const Node &node, llvm::ArrayRef<Summand> parts) {
  uint64_t hash = static_cast<uint64_t>(node.constant) * 31 + node.tag;
  auto absorb = [&](uint64_t word) { hash = (std::rotl(hash, 23) ^ word) * 0x9e3779b97f4a7c15; };
  for (Term operand : node.operands)
    absorb(static_cast<uint64_t>(operand));
  for (const Summand &part : parts)
    absorb(static_cast<uint64_t>(part.factor) << 32 | static_cast<uint64_t>(part.term));
  return static_cast<uint32_t>(kernel::mix(hash, static_cast<uint64_t>(node.kind)));
}

Integer greatestCommonDivisor(Integer a, Integer b) {
  while (b != 0)
    a = std::exchange(b, a % b);
  return magnitude(a);
}

Term truth(bool value) { return value ? Term::True : Term::False; }

} // namespace

Integer LaneFunction::apply(Integer a, Integer b, Integer c) const {
  if (commutes() && a > b)
    std::swap(a, b);
  auto bits = [&](Integer value) { return static_cast<uint64_t>(value) & from.mask(); };
  kernel::ScalarResult result = kernel::applyScalar(op, 0, from, to, bits(a), bits(b), bits(c));
  if (givesPoison)
    return result.status == kernel::ScalarStatus::Poison ? -1 : 0;
  return to.toSigned(result.bits);
}

bool LaneFunction::commutes() const {
  using enum kernel::ScalarOp;
  // For floats the order shows only in a NaN's payload, which passes may change.
  return op == And || op == Or || op == Xor || op == AddF || op == MulF;
}

uint64_t LaneFunction::toTag() const {
  uint64_t tag = givesPoison ? 1 : 0;
  for (uint8_t byte : {uint8_t(op), uint8_t(from.kind), from.width, uint8_t(to.kind), to.width})
    tag = tag << 8 | byte;
  return tag;
}

LaneFunction LaneFunction::fromTag(uint64_t tag) {
  auto byte = [&](unsigned position) { return static_cast<uint8_t>(tag >> (8 * position)); };
  return {kernel::ScalarOp{byte(4)},
          {kernel::ScalarKind{byte(3)}, byte(2)},
          {kernel::ScalarKind{byte(1)}, byte(0)},
          byte(5) != 0};
}

Terms::Terms() : table(512) {
  nodes.reserve(table.size() / 2);
  nodes.emplace_back();
  zero = constant(0);
  one = constant(1);
}

Term Terms::intern(Node node, llvm::ArrayRef<Summand> parts) {
  if (!node.isTruth() && node.kind != Kind::Constant && node.range.low == node.range.high)
    return constant(node.range.low);
  uint32_t hash = hashOf(node, parts);
  size_t position = hash & (table.size() - 1);
  for (; table[position].node != 0; position = (position + 1) & (table.size() - 1)) {
    if (table[position].hash != hash)
      continue;
    const Node &other = nodes[table[position].node];
    if (other.kind == node.kind && other.constant == node.constant && other.tag == node.tag &&
        other.operands == node.operands && summandsOf(other) == parts)
      return Term{table[position].node * 2};
  }
  auto index = static_cast<uint32_t>(nodes.size());
  node.firstSummand = summands.size();
  node.summandCount = parts.size();
  llvm::append_range(summands, parts);
  nodes.push_back(node);
  table[position] = {hash, index};
  if (nodes.size() * 2 > table.size())
    growTable();
  return Term{index * 2};
}

void Terms::growTable() {
  std::vector<Slot> larger(table.size() * 4);
  for (Slot slot : table) {
    if (slot.node == 0)
      continue;
    size_t position = slot.hash & (larger.size() - 1);
    while (larger[position].node != 0)
      position = (position + 1) & (larger.size() - 1);
    larger[position] = slot;
  }
  table = std::move(larger);
}

std::vector<Term> Terms::reachableFrom(llvm::ArrayRef<Term> roots) const {
  llvm::BitVector isReached(nodes.size());
  for (Term root : roots)
    isReached.set(indexOf(root));
  std::vector<Term> reached;
  for (int index = isReached.find_last(); index > 0; index = isReached.find_prev(index)) {
    reached.push_back(Term{static_cast<uint32_t>(index) * 2});
    for (Term operand : nodes[index].operands)
      isReached.set(indexOf(operand));
    for (const Summand &summand : summandsOf(nodes[index]))
      isReached.set(indexOf(summand.term));
  }
  std::reverse(reached.begin(), reached.end());
  return reached;
}

Term Terms::constant(Integer value) {
  if (magnitude(value) >= kUnbounded) {
    overflowed = true;
    return zero;
  }
  return intern({.constant = value, .range = {value, value}, .kind = Kind::Constant});
}

Term Terms::variable(const llvm::Twine &name, Range range) {
  symbols.push_back({name.str(), range});
  return intern({.range = range, .tag = symbols.size() - 1, .kind = Kind::Variable});
}

Symbol Terms::function(const llvm::Twine &name, unsigned width) {
  symbols.push_back({name.str(), Range::ofWidth(width)});
  return Symbol{static_cast<uint32_t>(symbols.size() - 1)};
}

Term Terms::apply(Symbol function, Term a, Term b) {
  auto tag = static_cast<uint64_t>(function);
  return intern({.range = symbols[tag].range, .tag = tag, .kind = Kind::Apply, .operands = {a, b}});
}

Term Terms::apply(LaneFunction function, llvm::ArrayRef<Term> operands) {
  Node node{.range = Range::ofWidth(function.width()), .tag = function.toTag(), .kind = Kind::Lane};
  llvm::copy(operands, node.operands.begin());
  if (function.commutes() && node.operands[0] > node.operands[1])
    std::swap(node.operands[0], node.operands[1]);
  if (function.op == kernel::ScalarOp::Unknown ||
      !llvm::all_of(operands, [&](Term operand) { return isConstant(operand); }))
    return intern(node);
  auto value = [&](size_t position) { return (*this)[node.operands[position]].constant; };
  return constant(function.apply(value(0), value(1), value(2)));
}

Term Terms::both(Term a, Term b) {
  if (a > b)
    std::swap(a, b);
  if (a == Term::False || a == !b)
    return Term::False;
  if (a == Term::True || a == b)
    return b;
  // Only the later term can contain the earlier.
  const Node &later = (*this)[b];
  if (later.kind == Kind::And) {
    auto [first, second, unused] = later.operands;
    if (first == !a || second == !a)
      return isNegated(b) ? a : Term::False;
    if (first == a || second == a)
      return isNegated(b) ? both(a, !(first == a ? second : first)) : b;
  }
  // Of two bounds on one side of one sum the tighter counts; from opposite sides they may exclude.
  const Node &earlier = (*this)[a];
  if (earlier.kind == Kind::AtMost && later.kind == Kind::AtMost &&
      earlier.operands == later.operands) {
    auto [lower, higher] = earlier.constant < later.constant ? std::pair(a, b) : std::pair(b, a);
    if (isNegated(lower) == isNegated(higher))
      return isNegated(lower) ? higher : lower;
    if (isNegated(higher))
      return Term::False;
  }
  return intern({.kind = Kind::And, .operands = {a, b}});
}

Term Terms::ifThenElse(Term condition, Term a, Term b) {
  if (isNegated(condition))
    return ifThenElse(!condition, b, a);
  if (condition == Term::False || a == b)
    return b;
  if ((*this)[a].isTruth())
    return either(both(condition, a), both(!condition, b));
  Node first = (*this)[a];
  Node second = (*this)[b];
  if (first.kind == Kind::IfThenElse && first.operands[0] == condition)
    return ifThenElse(condition, first.operands[1], b);
  if (second.kind == Kind::IfThenElse && second.operands[0] == condition)
    return ifThenElse(condition, a, second.operands[2]);
  // One value stored under several guards is that value stored under any of them.
  if (first.kind == Kind::IfThenElse && (first.operands[1] == b || first.operands[2] == b)) {
    bool isSecond = first.operands[1] == b;
    Term inner = isSecond ? !first.operands[0] : first.operands[0];
    return ifThenElse(both(condition, inner), first.operands[isSecond ? 2 : 1], b);
  }
  if (second.kind == Kind::IfThenElse && (second.operands[1] == a || second.operands[2] == a)) {
    bool isSecond = second.operands[1] == a;
    Term inner = isSecond ? !second.operands[0] : second.operands[0];
    return ifThenElse(both(!condition, inner), second.operands[isSecond ? 2 : 1], a);
  }
  return intern({.range = first.range.hull(second.range),
                 .kind = Kind::IfThenElse,
                 .operands = {condition, a, b}});
}

Term Terms::atMost(Term a, Term b) {
  if (a == b || (rangeOf(a).isBounded() && rangeOf(a).high <= rangeOf(b).low))
    return Term::True;
  if (rangeOf(a).isBounded() && rangeOf(a).low > rangeOf(b).high)
    return Term::False;
  return compare(Kind::AtMost, a, b);
}

Term Terms::equal(Term a, Term b) {
  if (a == b)
    return Term::True;
  if (rangeOf(a).high < rangeOf(b).low || rangeOf(b).high < rangeOf(a).low)
    return Term::False;
  return compare(Kind::Equals, a, b);
}

Term Terms::within(Term value, Range range) {
  if (range.contains(rangeOf(value)))
    return Term::True;
  return both(atMost(constant(range.low), value), atMost(value, constant(range.high)));
}

/// Brings the comparison to one form: a sum with coprime factors, the first of them positive,
/// against a constant.
Term Terms::compare(Kind kind, Term a, Term b) {
  Linear difference = linearOf(a);
  accumulate(difference, b, -1);
  Integer bound = -std::exchange(difference.constant, 0);
  if (difference.summands.empty())
    return truth(kind == Kind::Equals ? bound == 0 : bound >= 0);
  Integer divisor = magnitude(difference.summands.front().factor);
  for (const Summand &summand : difference.summands)
    if (divisor != 1)
      divisor = greatestCommonDivisor(divisor, summand.factor);
  if (divisor != 1) {
    if (kind == Kind::Equals && bound % divisor != 0)
      return Term::False;
    bound = floorDivide(bound, divisor);
    for (Summand &summand : difference.summands)
      summand.factor /= divisor;
  }
  if (difference.summands.front().factor > 0)
    return compareWithConstant(kind, sum(difference), bound);
  for (Summand &summand : difference.summands)
    summand.factor = -summand.factor;
  if (kind == Kind::Equals)
    return compareWithConstant(kind, sum(difference), -bound);
  return !compareWithConstant(kind, sum(difference), -bound - 1);
}

Term Terms::compareWithConstant(Kind kind, Term term, Integer bound) {
  overflowed |= magnitude(bound) >= kUnbounded;
  Node node = (*this)[term];
  if (bound < node.range.low)
    return Term::False;
  if (kind == Kind::AtMost ? bound >= node.range.high : bound > node.range.high)
    return truth(kind == Kind::AtMost);
  if (node.kind == Kind::Constant)
    return Term::True;
  if (node.kind == Kind::IfThenElse && isConstant(node.operands[1]) &&
      isConstant(node.operands[2])) {
    return ifThenElse(node.operands[0], compareWithConstant(kind, node.operands[1], bound),
                      compareWithConstant(kind, node.operands[2], bound));
  }
  return intern({.constant = bound, .kind = kind, .operands = {term}});
}

} // namespace nestfuzz::smt
