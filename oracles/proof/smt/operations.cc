#include "oracles/proof/smt/operations.h"

#include "llvm/ADT/STLExtras.h"

#include <limits>
#include <numeric>

namespace nestfuzz::smt {
namespace {

using kernel::ScalarOp;
using enum ScalarOp;

/// One application of a scalar operation to `a` and `b`, which are not both constants.
struct Operation {
  Terms &terms;
  ScalarOp op;
  kernel::Flags flags;
  kernel::ScalarType from, to;
  Term a, b;

  Term asUnsigned(Term lane) const {
    return terms.mod(lane, terms.constant(powerOfTwo(from.width)));
  }
  Term absolute(Term value) const { return terms.max(value, terms.scale(value, -1)); }
  Term negatedIf(Term condition, Term value) const {
    return terms.ifThenElse(condition, terms.scale(value, -1), value);
  }
  Term laneFunction(ScalarOp function, Term x, Term y) const {
    return terms.apply({function, from, to}, {x, y});
  }

  /// Wraps what `exact` makes of the operands, and checks the flags that forbid wrapping.
  template <typename Exact>
  ScalarTerms wrapping(Exact exact) const {
    Term asSigned = exact(a, b);
    ScalarTerms result{terms.wrap(asSigned, to.width)};
    if (flags & kernel::kNoSignedWrap)
      result.isPoison = !terms.within(asSigned, Range::ofWidth(to.width));
    if (flags & kernel::kNoUnsignedWrap) {
      Term fits = terms.within(exact(asUnsigned(a), asUnsigned(b)), {0, powerOfTwo(to.width) - 1});
      result.isPoison = terms.either(result.isPoison, !fits);
    }
    return result;
  }

  ScalarTerms bitwise() const {
    if (from.width == 1) {
      Term x = truthOfLane(terms, a);
      Term y = truthOfLane(terms, b);
      Term truth = op == And  ? terms.both(x, y)
                   : op == Or ? terms.either(x, y)
                              : terms.differ(x, y);
      return {laneOfTruth(terms, truth)};
    }
    if (a == b)
      return {op == Xor ? terms.zero : a};
    for (auto [value, other] : {std::pair(a, b), std::pair(b, a)}) {
      auto mask = terms.constantOf(other);
      if (mask && op == And && *mask >= 0 && (*mask & (*mask + 1)) == 0)
        return {terms.mod(value, terms.constant(*mask + 1))};
      if (mask == (op == And ? -1 : 0))
        return {value};
    }
    return {laneFunction(op, a, b)};
  }

  ScalarTerms shift() const {
    Term isValid = terms.within(b, {0, from.width - 1});
    if (isValid == Term::False)
      return {terms.zero, Term::True};
    auto amount = terms.constantOf(b);
    Term value = laneFunction(op, a, b);
    if (amount) {
      Term factor = terms.constant(powerOfTwo(static_cast<unsigned>(*amount)));
      if (op != Shl)
        value = terms.wrap(terms.floorDiv(op == ShrU ? asUnsigned(a) : a, factor), from.width);
      else if (*amount < 32)
        value = terms.wrap(terms.multiply(a, factor), from.width);
    }
    auto requireUndoneBy = [&](ScalarOp inverse, kernel::Flag flag) {
      if (flags & flag)
        isValid = terms.both(isValid, terms.equal(laneFunction(inverse, value, b), a));
    };
    if (op == Shl) {
      requireUndoneBy(ShrS, kernel::kNoSignedWrap);
      requireUndoneBy(ShrU, kernel::kNoUnsignedWrap);
    } else {
      requireUndoneBy(Shl, kernel::kExact);
    }
    return {value, !isValid};
  }

  ScalarTerms divide() const {
    bool isUnsigned = op == DivU || op == CeilDivU || op == RemU;
    Term divisor = isUnsigned ? asUnsigned(b) : absolute(b);
    Term isDivisorNegative = isUnsigned ? Term::False : terms.less(b, terms.zero);
    // The same quotient, with a positive divisor.
    Term dividend = isUnsigned ? asUnsigned(a) : negatedIf(isDivisorNegative, a);
    ScalarTerms result{.isUndefined = terms.equal(b, terms.zero)};
    if (op == RemU)
      result.value = terms.mod(dividend, divisor);
    else if (op == RemS)
      result.value = negatedIf(terms.less(a, terms.zero), terms.mod(absolute(a), divisor));
    else if (op == DivS)
      result.value =
          negatedIf(terms.less(dividend, terms.zero), terms.floorDiv(absolute(a), divisor));
    else if (op == CeilDivS || op == CeilDivU)
      result.value = terms.ceilDiv(dividend, divisor);
    else
      result.value = terms.floorDiv(dividend, divisor);
    result.value = terms.wrap(result.value, from.width);
    if (op == RemU || op == RemS)
      return result;
    if (!isUnsigned) {
      Term overflows = terms.both(terms.equal(a, terms.constant(Range::ofWidth(from.width).low)),
                                  terms.equal(b, terms.constant(-1)));
      result.isUndefined = terms.either(result.isUndefined, overflows);
    }
    if (flags & kernel::kExact)
      result.isPoison = !terms.equal(terms.mod(dividend, divisor), terms.zero);
    return result;
  }

  Term compareIntegers() const {
    if (op == Eq || op == Ne)
      return op == Eq ? terms.equal(a, b) : !terms.equal(a, b);
    Term x = op >= LtU ? asUnsigned(a) : a;
    Term y = op >= LtU ? asUnsigned(b) : b;
    if (op == GtS || op == GeS || op == GtU || op == GeU)
      std::swap(x, y);
    bool isStrict = op == LtS || op == GtS || op == LtU || op == GtU;
    return isStrict ? terms.less(x, y) : terms.atMost(x, y);
  }

  Term withoutSign(Term lane) const {
    return terms.mod(lane, terms.constant(powerOfTwo(from.width - 1)));
  }

  /// Floats that are not NaN are ordered as their magnitudes' bits with their signs.
  Term compareFloats() const {
    Term infinity = terms.constant(fromDouble(from, std::numeric_limits<double>::infinity()));
    Term isUnordered =
        terms.either(terms.less(infinity, withoutSign(a)), terms.less(infinity, withoutSign(b)));
    Term x = negatedIf(terms.less(a, terms.zero), withoutSign(a));
    Term y = negatedIf(terms.less(b, terms.zero), withoutSign(b));
    Term holds = Term::False;
    // clang-format off
    switch (op) {
    case OEq: case UEq: holds = terms.equal(x, y); break;
    case OGt: case UGt: holds = terms.less(y, x); break;
    case OGe: case UGe: holds = terms.atMost(y, x); break;
    case OLt: case ULt: holds = terms.less(x, y); break;
    case OLe: case ULe: holds = terms.atMost(x, y); break;
    case ONe: case UNe: holds = !terms.equal(x, y); break;
    case Ord: case TrueF: holds = Term::True; break;
    default: break;
    }
    // clang-format on
    return op >= UEq ? terms.either(isUnordered, holds) : terms.both(!isUnordered, holds);
  }

  /// Whether the flags promise that there is no float such as `a`.
  Term isRuledOut() const {
    if (!from.isFloat() || !(flags & (kernel::kNoNans | kernel::kNoInfinities)))
      return Term::False;
    Term infinity = terms.constant(fromDouble(from, std::numeric_limits<double>::infinity()));
    return terms.either(
        flags & kernel::kNoNans ? terms.less(infinity, withoutSign(a)) : Term::False,
        flags & kernel::kNoInfinities ? terms.equal(infinity, withoutSign(a)) : Term::False);
  }

  /// Nothing for the operations that stay unknown to Z3.
  std::optional<ScalarTerms> encode() const {
    if (isDivision(op))
      return divide();
    if (op >= Eq && op <= GeU)
      return {{laneOfTruth(terms, compareIntegers())}};
    if (op >= FalseF && op <= TrueF)
      return {{laneOfTruth(terms, compareFloats())}};
    Term modulus = terms.constant(powerOfTwo(from.width));
    auto wrapped = [&](Term value) { return ScalarTerms{terms.wrap(value, to.width)}; };
    // clang-format off
    switch (op) {
    case Add: return wrapping([&](Term x, Term y) { return terms.add(x, y); });
    case Sub: return wrapping([&](Term x, Term y) { return terms.subtract(x, y); });
    case Mul: return wrapping([&](Term x, Term y) { return terms.multiply(x, y); });
    case And: case Or: case Xor: return bitwise();
    case Shl: case ShrS: case ShrU: return shift();
    case MinS: return {{terms.min(a, b)}};
    case MaxS: return {{terms.max(a, b)}};
    case MinU: return wrapped(terms.min(asUnsigned(a), asUnsigned(b)));
    case MaxU: return wrapped(terms.max(asUnsigned(a), asUnsigned(b)));
    case MulHighS: return wrapped(terms.floorDiv(terms.multiply(a, b), modulus));
    case MulHighU: return wrapped(terms.floorDiv(terms.multiply(asUnsigned(a), asUnsigned(b)), modulus));
    case AbsI: return wrapped(absolute(a));
    case ResizeS: return to.width < from.width ? wrapping([](Term x, Term) { return x; }) : ScalarTerms{a};
    case ResizeU: return wrapped(to.width > from.width ? asUnsigned(a) : a);
    case Bitcast: return {{a}};
    case NegF: return wrapped(terms.add(a, powerOfTwo(from.width - 1)));
    case AbsF: return {{withoutSign(a)}};
    default: return std::nullopt;
    }
    // clang-format on
  }
};

} // namespace

ScalarTerms applyScalar(Terms &terms, ScalarOp op, kernel::Flags flags, kernel::ScalarType from,
                        kernel::ScalarType to, llvm::ArrayRef<Term> operands) {
  if (op != Unknown &&
      llvm::all_of(operands, [&](Term operand) { return terms.isConstant(operand); })) {
    std::array<uint64_t, 3> bits = {};
    for (auto [lane, operand] : llvm::zip(bits, operands))
      lane = static_cast<uint64_t>(terms[operand].constant) & from.mask();
    auto [value, status] = kernel::applyScalar(op, flags, from, to, bits[0], bits[1], bits[2]);
    return {terms.constant(to.toSigned(value)),
            status == kernel::ScalarStatus::Poison ? Term::True : Term::False,
            status == kernel::ScalarStatus::Undefined ? Term::True : Term::False};
  }
  auto known = Operation{terms, op, flags, from, to, operands.front(), operands.back()}.encode();
  ScalarTerms result = known ? *known : ScalarTerms{terms.apply({op, from, to}, operands)};
  if (op == FloatToSigned || op == FloatToUnsigned)
    result.isPoison = truthOfLane(terms, terms.apply({op, from, to, true}, operands));
  auto ruleOut = [&](kernel::ScalarType type, Term lane) {
    result.isPoison = terms.either(
        result.isPoison, Operation{terms, op, flags, type, type, lane, lane}.isRuledOut());
  };
  for (Term operand : operands)
    ruleOut(from, operand);
  ruleOut(to, result.value);
  return result;
}

AffineTerms evaluateAffine(Terms &terms, const kernel::AffineExpr &expr,
                           llvm::function_ref<Term(kernel::ValueId)> valueOf) {
  using kernel::AffineKind;
  AffineTerms result{};
  llvm::SmallVector<Term, 8> stack;
  for (auto [kind, payload] : expr.nodes) {
    if (kind == AffineKind::Constant || kind == AffineKind::Value) {
      stack.push_back(kind == AffineKind::Constant
                          ? terms.constant(payload)
                          : valueOf(static_cast<kernel::ValueId>(payload)));
      continue;
    }
    Term right = stack.pop_back_val();
    Term &left = stack.back();
    if (kind == AffineKind::Add || kind == AffineKind::Mul) {
      left = kind == AffineKind::Add ? terms.add(left, right) : terms.multiply(left, right);
      result.overflows = terms.either(result.overflows, !terms.within(left, Range::ofWidth(64)));
      continue;
    }
    result.hasBadDivisor = terms.either(result.hasBadDivisor, terms.less(right, terms.one));
    if (kind == AffineKind::Mod)
      left = terms.mod(left, right);
    else
      left =
          kind == AffineKind::FloorDiv ? terms.floorDiv(left, right) : terms.ceilDiv(left, right);
  }
  result.value = stack.back();
  return result;
}

Term leastOf(Terms &terms, llvm::ArrayRef<Term> values) {
  return std::accumulate(values.begin() + 1, values.end(), values.front(),
                         [&](Term a, Term b) { return terms.min(a, b); });
}

Term greatestOf(Terms &terms, llvm::ArrayRef<Term> values) {
  return std::accumulate(values.begin() + 1, values.end(), values.front(),
                         [&](Term a, Term b) { return terms.max(a, b); });
}

Term passesTest(Terms &terms, const kernel::Instruction &test, llvm::ArrayRef<Term> values) {
  Term holds = Term::True;
  for (auto [position, value] : llvm::enumerate(values))
    holds = terms.both(holds, kernel::Affine{test}.isEquality(position)
                                  ? terms.equal(value, terms.zero)
                                  : terms.atMost(terms.zero, value));
  return holds;
}

Range rangeOfArgument(kernel::ScalarType type, bool isSize) {
  return Range::ofWidth(isSize ? std::min<unsigned>(type.width, 32) : type.width);
}

} // namespace nestfuzz::smt
