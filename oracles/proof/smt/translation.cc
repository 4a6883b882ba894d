#include "oracles/proof/smt/translation.h"

#include "llvm/ADT/APInt.h"
#include "llvm/ADT/StringExtras.h"

namespace nestfuzz::smt {
namespace {

constexpr uint64_t kGatesPerInteger = 4;

llvm::APInt toAPInt(Integer value) {
  return {128, {static_cast<uint64_t>(value), static_cast<uint64_t>(value >> 64)}};
}

unsigned bitsFor(Range range) {
  if (!range.isBounded())
    throw z3::exception("an integer is too wide");
  return std::max(toAPInt(range.low).getSignificantBits(),
                  toAPInt(range.high).getSignificantBits());
}

z3::expr resize(const z3::expr &bits, unsigned width) {
  unsigned present = bits.get_sort().bv_size();
  if (width == present)
    return bits;
  return width < present ? bits.extract(width - 1, 0) : z3::sext(bits, width - present);
}

} // namespace

uint64_t countGates(const Query &query) {
  const Terms &terms = query.terms;
  auto widthOf = [&](Term term) -> uint64_t {
    Range range = terms.rangeOf(term);
    return range.isBounded() ? std::min(bitsFor(range), 64U) : 64;
  };
  uint64_t gates = 0;
  for (Term term : terms.reachableFrom(query.formula)) {
    const Node &node = terms[term];
    if (query.theory == Theory::Integers || node.kind == Kind::And || node.kind == Kind::Constant) {
      gates += kGatesPerInteger;
      continue;
    }
    uint64_t width = std::max(widthOf(node.operands[0] == Term::False ? term : node.operands[0]),
                              node.isTruth() ? 0 : widthOf(term));
    uint64_t rows = 1;
    if (node.kind == Kind::Product || node.kind == Kind::FloorDiv || node.kind == Kind::Mod)
      rows = toAPInt(terms.constantOf(node.operands[1]).value_or(0)).isPowerOf2()
                 ? 0
                 : widthOf(node.operands[1]);
    for (const Summand &summand : terms.summandsOf(node))
      rows += toAPInt(magnitude(summand.factor)).popcount();
    gates += width * rows;
  }
  return gates;
}

Translation::Translation(z3::context &context, const Query &query)
    : context(context), query(query), terms(query.terms), asserted(context) {
  std::vector<Term> roots(query.shown.begin(), query.shown.end());
  roots.push_back(query.formula);
  made.try_emplace({0, 0}, context.bool_val(false));
  for (Term term : terms.reachableFrom(roots)) {
    Kind kind = terms[term].kind;
    if (kind != Kind::Constant && kind != Kind::Sum && kind != Kind::Product) {
      z3::expr translated =
          usesBits() && kind == Kind::Wrap ? named(translate(term)) : translate(term);
      made.try_emplace({indexOf(term), 0}, translated);
    }
  }
  asserted.push_back(truth(query.formula));
}

/// Z3 pushes a truncation down through sums and bitwise operations, which copies a long computation
/// once for each width. It stops at a name.
z3::expr Translation::named(const z3::expr &bits) {
  z3::expr name =
      context.constant(("wrap!" + std::to_string(made.size())).c_str(), bits.get_sort());
  asserted.push_back(name == bits);
  return name;
}

unsigned Translation::widthOf(Term term) const {
  return usesBits() ? bitsFor(terms.rangeOf(term)) : 0;
}

z3::expr Translation::numeral(Integer value, unsigned width) {
  if (value == static_cast<int64_t>(value)) {
    auto small = static_cast<int64_t>(value);
    return usesBits() ? context.bv_val(small, width) : context.int_val(small);
  }
  std::string digits = llvm::toString(toAPInt(value), 10, /*Signed=*/true);
  return usesBits() ? context.bv_val(digits.c_str(), width) : context.int_val(digits.c_str());
}

z3::expr Translation::truth(Term term) const {
  const z3::expr &positive = made.find({indexOf(term), 0})->second;
  return isNegated(term) ? !positive : positive;
}

z3::expr Translation::number(Term term, unsigned width) {
  const Node &node = terms[term];
  if (node.kind == Kind::Constant)
    return numeral(node.constant, width);
  if (node.kind != Kind::Sum && node.kind != Kind::Product) {
    const z3::expr &whole = made.find({indexOf(term), 0})->second;
    return usesBits() ? resize(whole, width) : whole;
  }
  if (usesBits() && node.range.isBounded() && widthOf(term) < width)
    return resize(number(term, widthOf(term)), width);
  std::pair key(indexOf(term), usesBits() ? width : 0);
  if (auto found = made.find(key); found != made.end())
    return found->second;
  z3::expr result = node.kind == Kind::Sum
                        ? sum(terms.summandsOf(node), node.constant, width)
                        : number(node.operands[0], width) * number(node.operands[1], width);
  made.try_emplace(key, result);
  return result;
}

z3::expr Translation::sum(llvm::ArrayRef<Summand> summands, Integer constant, unsigned width) {
  // Assigning a temporary to a z3::expr leaks the old value in Z3 4.8, so the steps are all kept.
  llvm::SmallVector<z3::expr, 8> steps;
  for (auto [factor, term] : summands) {
    z3::expr part =
        factor == 1 ? number(term, width) : numeral(factor, width) * number(term, width);
    steps.push_back(steps.empty() ? part : steps.back() + part);
  }
  if (steps.empty())
    return numeral(constant, width);
  return constant == 0 ? steps.back() : steps.back() + numeral(constant, width);
}

/// Moves negative summands to the other side, so that `a == b` needs no subtraction.
z3::expr Translation::comparison(const Node &node) {
  llvm::SmallVector<Summand, 4> left, right;
  Range leftRange{0, 0}, rightRange{node.constant, node.constant};
  for (auto [factor, term] : terms.linearOf(node.operands[0]).summands) {
    (factor > 0 ? left : right).push_back({magnitude(factor), term});
    Range &range = factor > 0 ? leftRange : rightRange;
    range = range + terms.rangeOf(term) * Range{magnitude(factor), magnitude(factor)};
  }
  unsigned width = usesBits() ? bitsFor(leftRange.hull(rightRange)) : 0;
  z3::expr a = sum(left, 0, width);
  z3::expr b = sum(right, node.constant, width);
  return node.kind == Kind::Equals ? a == b : a <= b;
}

z3::expr Translation::leaf(Term term, const std::string &name) {
  const Node &node = terms[term];
  unsigned width = widthOf(term);
  unsigned operandWidth = node.kind == Kind::Lane ? LaneFunction::fromTag(node.tag).from.width : 64;
  z3::sort_vector domain(context);
  z3::expr_vector operands(context);
  for (Term operand : node.operands) {
    if (operand == Term::False)
      continue;
    operands.push_back(number(operand, operandWidth));
    domain.push_back(operands.back().get_sort());
  }
  z3::sort sort = usesBits() ? context.bv_sort(width) : context.int_sort();
  z3::func_decl function = context.function(name.c_str(), domain, sort);
  z3::expr result = function(operands);
  if (node.kind == Kind::Lane && LaneFunction::fromTag(node.tag).commutes())
    asserted.push_back(result == function(operands[1], operands[0]));
  Range natural = usesBits() ? Range::ofWidth(width) : Range{};
  if (node.range.low > natural.low)
    asserted.push_back(result >= numeral(node.range.low, width));
  if (node.range.high < natural.high)
    asserted.push_back(result <= numeral(node.range.high, width));
  if (node.kind != Kind::Lane)
    leaves.push_back(term);
  return result;
}

z3::expr Translation::division(Term term) {
  const Node &node = terms[term];
  auto [dividend, divisor, unused] = node.operands;
  bool isMod = node.kind == Kind::Mod;
  if (!usesBits()) {
    z3::expr a = number(dividend, 0);
    return isMod ? z3::mod(a, number(divisor, 0)) : a / number(divisor, 0);
  }
  Integer by = terms.constantOf(divisor).value_or(0);
  if (toAPInt(by).isPowerOf2()) {
    unsigned shift = toAPInt(by).logBase2();
    if (isMod)
      return z3::zext(number(dividend, shift), 1);
    return number(dividend, shift + widthOf(term)).extract(shift + widthOf(term) - 1, shift);
  }
  // For negative a, floor(a / b) is ~(~a / b), and a mod b is b + ~(~a mod b).
  unsigned width = std::max(widthOf(dividend), widthOf(divisor));
  z3::expr a = number(dividend, width);
  z3::expr b = number(divisor, width);
  z3::expr sign = terms.rangeOf(dividend).low >= 0 ? numeral(0, width)
                                                   : resize(a.extract(width - 1, width - 1), width);
  return resize(isMod ? (z3::urem(a ^ sign, b) ^ sign) + (b & sign) : z3::udiv(a ^ sign, b) ^ sign,
                widthOf(term));
}

z3::expr Translation::bitwise(const Node &node, LaneFunction function) {
  unsigned width = function.from.width;
  auto bits = [&](Term operand) {
    return usesBits() ? number(operand, width) : z3::int2bv(width, number(operand, 0));
  };
  z3::expr a = bits(node.operands[0]);
  z3::expr b = bits(node.operands[1]);
  auto apply = [&] {
    using enum kernel::ScalarOp;
    if (function.op <= Xor)
      return function.op == And ? a & b : function.op == Or ? a | b : a ^ b;
    if (function.op != ShrS)
      return function.op == Shl ? z3::shl(a, b) : z3::lshr(a, b);
    z3::expr isValid = z3::ule(b, context.bv_val(width - 1, width));
    return z3::ite(isValid, z3::ashr(a, b), context.bv_val(0, width));
  };
  return usesBits() ? apply() : z3::bv2int(apply(), /*is_signed=*/true);
}

z3::expr Translation::translate(Term term) {
  const Node &node = terms[term];
  auto [a, b, c] = node.operands;
  switch (node.kind) {
  case Kind::And:
    return truth(a) && truth(b);
  case Kind::AtMost:
  case Kind::Equals:
    return comparison(node);
  case Kind::Variable:
  case Kind::Apply:
    return leaf(term, (terms.nameOf(node) + "!" + llvm::Twine(node.tag)).str());
  case Kind::FloorDiv:
  case Kind::Mod:
    return division(term);
  case Kind::Min:
  case Kind::Max: {
    unsigned width = std::max(widthOf(a), widthOf(b));
    z3::expr x = number(a, width);
    z3::expr y = number(b, width);
    z3::expr chosen = node.kind == Kind::Min ? z3::ite(x <= y, x, y) : z3::ite(x <= y, y, x);
    return usesBits() ? resize(chosen, widthOf(term)) : chosen;
  }
  case Kind::IfThenElse:
    return z3::ite(truth(a), number(b, widthOf(term)), number(c, widthOf(term)));
  case Kind::Wrap: {
    if (usesBits())
      return number(a, node.tag);
    z3::expr half = numeral(powerOfTwo(node.tag - 1), 0);
    return z3::mod(number(a, 0) + half, numeral(powerOfTwo(node.tag), 0)) - half;
  }
  default: {
    LaneFunction function = LaneFunction::fromTag(node.tag);
    return function.isKnownToZ3() ? bitwise(node, function)
                                  : leaf(term, "lane!" + llvm::utohexstr(node.tag));
  }
  }
}

Model Translation::readModel(const z3::model &model) {
  Model values;
  for (Term term : llvm::concat<const Term>(llvm::ArrayRef(leaves), query.shown)) {
    if (terms[term].isTruth()) {
      values[term] = model.eval(truth(term), /*model_completion=*/true).is_true() ? 1 : 0;
      continue;
    }
    z3::expr value = model.eval(number(term, 64), /*model_completion=*/true);
    values[term] =
        usesBits() ? static_cast<int64_t>(value.get_numeral_uint64()) : value.get_numeral_int64();
  }
  return values;
}

} // namespace nestfuzz::smt
