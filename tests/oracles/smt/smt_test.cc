#include "generators/core/rng.h"
#include "oracles/proof/smt/cases.h"
#include "oracles/proof/smt/operations.h"
#include "oracles/proof/smt/refute.h"
#include "oracles/proof/smt/solver.h"
#include "tests/samples.h"

#include <gmock/gmock.h>

namespace nestfuzz::smt {
namespace {

using generators::Rng;
using kernel::ScalarKind;
using kernel::ScalarOp;
using kernel::ScalarType;

constexpr Range kDomain = {-4, 4};
constexpr int kSide = 9;

/// A term over x and y, with the value that plain arithmetic gives it at each point.
struct Sample {
  Term term;
  std::array<int64_t, kSide * kSide> values;
};

class RandomTerms {
public:
  explicit RandomTerms(uint64_t seed) : rng(seed) {}

  Sample number(unsigned depth) {
    if (depth == 0)
      return leaf();
    Sample a = number(depth - 1);
    Sample b = rng.chance(0.5) ? leaf() : number(depth - 1);
    auto down = [](int64_t n, int64_t d) {
      return floorDivide<int64_t>(n, std::max<int64_t>(d, 1));
    };
    switch (rng.below(10)) {
    case 0:
      return zip(terms.add(a.term, b.term), a, b, std::plus());
    case 1:
      return zip(terms.subtract(a.term, b.term), a, b, std::minus());
    case 2:
      return zip(terms.multiply(a.term, b.term), a, b, std::multiplies());
    case 3:
      return zip(terms.floorDiv(a.term, b.term), a, b, down);
    case 4:
      return zip(terms.ceilDiv(a.term, b.term), a, b, [&](auto n, auto d) { return -down(-n, d); });
    case 5:
      return zip(terms.mod(a.term, b.term), a, b,
                 [&](auto n, auto d) { return n - down(n, d) * std::max<int64_t>(d, 1); });
    case 6:
      return zip(terms.min(a.term, b.term), a, b, std::ranges::min);
    case 7:
      return zip(terms.max(a.term, b.term), a, b, std::ranges::max);
    case 8:
      return zip(terms.wrap(a.term, 3), a, a, [](auto n, auto) { return ((n + 4) & 7) - 4; });
    default:
      Sample condition = truth(depth - 1);
      for (auto [holds, first, second] : llvm::zip(condition.values, a.values, b.values))
        first = holds ? first : second;
      return {terms.ifThenElse(condition.term, a.term, b.term), a.values};
    }
  }

  Sample truth(unsigned depth) {
    if (depth == 0 || rng.chance(0.4)) {
      Sample a = number(depth);
      Sample b = leaf();
      return rng.chance(0.3) ? zip(terms.equal(a.term, b.term), a, b, std::equal_to())
                             : zip(terms.less(a.term, b.term), a, b, std::less());
    }
    Sample a = truth(depth - 1);
    Sample b = truth(depth - 1);
    return rng.chance(0.7)
               ? zip(terms.both(a.term, !b.term), a, b, [](auto p, auto q) { return p && !q; })
               : zip(terms.either(a.term, b.term), a, b, std::logical_or());
  }

  Model at(int point) const {
    return Model({{x, kDomain.low + point / kSide}, {y, kDomain.low + point % kSide}});
  }

  Terms terms;
  Term x = terms.variable("x", kDomain), y = terms.variable("y", kDomain);

private:
  Sample leaf() {
    Sample sample{rng.pick({x, y, terms.constant(rng.between(-3, 6))})};
    for (auto [point, value] : llvm::enumerate(sample.values))
      value = terms.constantOf(sample.term).value_or(at(point).lookup(sample.term));
    return sample;
  }

  template <typename Function>
  static Sample zip(Term term, Sample a, const Sample &b, Function function) {
    for (auto [first, second] : llvm::zip(a.values, b.values))
      first = function(first, second);
    return {term, a.values};
  }

  Rng rng;
};

TEST(Terms, FoldingKeepsValuesAndRangesHoldThem) {
  for (uint64_t seed = 0; seed < samples(2000); ++seed) {
    RandomTerms random(seed);
    Sample sample = random.number(4);
    for (auto [point, expected] : llvm::enumerate(sample.values)) {
      Valuation values(random.terms, sample.term, random.at(point));
      ASSERT_EQ(static_cast<int64_t>(values[sample.term]), expected) << "seed " << seed;
      ASSERT_TRUE(random.terms.rangeOf(sample.term).contains(expected)) << "seed " << seed;
    }
  }
}

TEST(Refute, RefutesManyContradictionsAndNothingElse) {
  unsigned contradictions = 0, refuted = 0;
  for (uint64_t seed = 0; seed < samples(5000); ++seed) {
    RandomTerms random(seed);
    Sample sample = random.truth(3);
    uint64_t work = 0;
    bool isRefuted = refute(random.terms, sample.term, work);
    bool hasSolution = llvm::is_contained(sample.values, 1);
    ASSERT_FALSE(isRefuted && hasSolution) << "seed " << seed;
    contradictions += !hasSolution && sample.term != Term::False;
    refuted += isRefuted && sample.term != Term::False;
  }
  EXPECT_GT(3 * refuted, contradictions);
}

TEST(Cases, HaveExactlyTheModelsOfTheirFormula) {
  for (uint64_t seed = 0; seed < samples(1000); ++seed) {
    RandomTerms random(seed);
    Sample focus = random.truth(3);
    Sample context = random.truth(1);
    Budget budget{1'000'000};
    Term cases = Term::False;
    ASSERT_TRUE(forEachCase(random.terms, focus.term, context.term, budget, [&](Term part) {
      cases = random.terms.either(cases, part);
      return true;
    }));
    for (auto [point, first, second] : llvm::enumerate(focus.values, context.values))
      ASSERT_EQ(Valuation(random.terms, cases, random.at(point)).holds(cases), first && second)
          << "seed " << seed;
  }
}

TEST(Solver, AgreesWithEnumerationInBothTheories) {
  Solver solver;
  unsigned decided = 0;
  for (uint64_t seed = 0; seed < samples(600); ++seed) {
    RandomTerms random(seed);
    Sample sample = random.truth(3);
    Budget budget{500'000};
    Theory theory = seed % 2 ? Theory::Integers : Theory::BitVectors;
    Answer answer = solver.solve({random.terms, sample.term, theory}, budget);
    if (answer.status >= Answer::Status::Unknown)
      continue;
    ++decided;
    ASSERT_EQ(answer.isSatisfiable(), llvm::is_contained(sample.values, 1)) << "seed " << seed;
    if (answer.isSatisfiable())
      ASSERT_TRUE(Valuation(random.terms, sample.term, answer.model).holds(sample.term));
  }
  EXPECT_GT(decided, samples(570));
}

TEST(Solver, GivesUpWhenTheBudgetIsSpentAndGoesOnAfterwards) {
  Terms terms;
  Range factor{2, powerOfTwo(31)};
  Term product = terms.multiply(terms.variable("p", factor), terms.variable("q", factor));
  Solver solver;
  Budget small{50'000};
  Term isPrime = terms.equal(product, terms.constant(powerOfTwo(61) - 1));
  EXPECT_EQ(solver.solve({terms, isPrime, Theory::BitVectors}, small).status,
            Answer::Status::Unknown);
  EXPECT_EQ(small.remaining(), 0U);
  Budget tiny{1000};
  EXPECT_EQ(solver.solve({terms, isPrime, Theory::BitVectors}, tiny).status,
            Answer::Status::TooLarge);
  Budget large{10'000'000};
  EXPECT_TRUE(
      solver.solve({terms, terms.equal(product, terms.constant(6)), Theory::BitVectors}, large)
          .isSatisfiable());
}

std::pair<ScalarType, ScalarType> drawTypes(ScalarOp op, Rng &rng) {
  auto integer = [&] { return ScalarType{ScalarKind::Integer, rng.pick<uint8_t>({1, 8, 32, 64})}; };
  auto real = [&] { return rng.pick<ScalarType>({{ScalarKind::F32, 32}, {ScalarKind::F64, 64}}); };
  ScalarType from = op <= ScalarOp::UnsignedToFloat ? integer() : real();
  if ((op >= ScalarOp::Eq && op <= ScalarOp::GeU) ||
      (op >= ScalarOp::FalseF && op <= ScalarOp::TrueF))
    return {from, {ScalarKind::Integer, 1}};
  if (op == ScalarOp::ResizeS || op == ScalarOp::ResizeU || op == ScalarOp::FloatToSigned ||
      op == ScalarOp::FloatToUnsigned)
    return {from, integer()};
  return {from, op >= ScalarOp::SignedToFloat && op <= ScalarOp::ResizeF ? real() : from};
}

uint64_t drawBits(ScalarType type, Rng &rng) {
  uint64_t sign = uint64_t{1} << (type.width - 1);
  return rng.pick<uint64_t>(
             {0, 1, ~uint64_t{0}, sign, sign - 1, rng.below(70), -rng.below(9), rng.next()}) &
         type.mask();
}

TEST(Operations, MeanWhatTheKernelSays) {
  for (uint64_t seed = 0; seed < samples(200'000); ++seed) {
    Rng rng(seed);
    auto op = static_cast<ScalarOp>(seed % (static_cast<unsigned>(ScalarOp::Erfc) + 1));
    auto [from, to] = drawTypes(op, rng);
    kernel::Flags flags =
        rng.next() & (kernel::kNoSignedWrap | kernel::kNoUnsignedWrap | kernel::kExact);
    bool isUnary =
        (op >= ScalarOp::AbsI && op <= ScalarOp::NarrowNearestAway) || op >= ScalarOp::NegF;
    Terms terms;
    Model model;
    std::array<uint64_t, 3> bits = {};
    llvm::SmallVector<Term, 3> operands;
    for (unsigned position = 0; position < (isUnary               ? 1
                                            : op == ScalarOp::Fma ? 3
                                                                  : 2);
         ++position) {
      bits[position] = drawBits(from, rng);
      operands.push_back(rng.chance(0.3) ? terms.constant(from.toSigned(bits[position]))
                                         : terms.variable("x", Range::ofWidth(from.width)));
      model[operands.back()] = from.toSigned(bits[position]);
    }
    auto [value, isPoison, isUndefined] = applyScalar(terms, op, flags, from, to, operands);
    if (terms.hasOverflowed())
      continue;
    Valuation values(terms, {value, isPoison, isUndefined}, model);
    auto expected = kernel::applyScalar(op, flags, from, to, bits[0], bits[1], bits[2]);
    if (!values.isExact())
      continue;
    ASSERT_EQ(values.holds(isUndefined), expected.status == kernel::ScalarStatus::Undefined)
        << seed;
    if (values.holds(isUndefined))
      continue;
    ASSERT_EQ(values.holds(isPoison), expected.status == kernel::ScalarStatus::Poison) << seed;
    bool isNan = to.isFloat() && std::isnan(kernel::toDouble(to, expected.bits));
    if (!values.holds(isPoison) && !isNan)
      ASSERT_EQ(static_cast<int64_t>(values[value]), to.toSigned(expected.bits)) << seed;
  }
}

} // namespace
} // namespace nestfuzz::smt
