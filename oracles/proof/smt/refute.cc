#include "oracles/proof/smt/refute.h"

#include "oracles/proof/smt/linear_system.h"

#include "llvm/ADT/STLExtras.h"

namespace nestfuzz::smt {
namespace {

constexpr unsigned kMaxCases = 24;
constexpr unsigned kMaxFacts = 256;
constexpr Integer kLargestFactor = Integer{1} << 24;
constexpr Integer kLargestConstant = Integer{1} << 40;
/// The wide ranges of arguments rarely matter, and would double the rows.
constexpr Integer kLargestUsefulBound = Integer{1} << 24;

/// `truth` holds, and `linear` is not negative.
struct Case {
  Term truth = Term::True;
  llvm::SmallVector<Linear, 0> nonNegative;
};
using Choice = std::array<Case, 2>;

/// Linear consequences of a formula, and the choices that would sharpen them. What it cannot
/// express it leaves out, so a contradiction here is one in the formula.
class Relaxation {
public:
  explicit Relaxation(const Terms &terms) : terms(terms) {}

  void assume(const Case &chosen) {
    llvm::SmallVector<Term, 16> facts = {chosen.truth};
    for (unsigned count = 0; !facts.empty() && count < kMaxFacts; ++count)
      assume(facts.pop_back_val(), facts);
    for (const Linear &linear : chosen.nonNegative)
      require(linear);
    for (; defined < columns.size(); ++defined)
      define(columns[defined]);
  }

  bool isContradictory(unsigned &cases, uint64_t &work) const {
    if (LinearSystem(system).isContradictory(columns.size(), work))
      return true;
    if (nextChoice == choices.size())
      return false;
    return llvm::all_of(choices[nextChoice], [&](const Case &chosen) {
      if (++cases > kMaxCases)
        return false;
      Relaxation narrower = *this;
      ++narrower.nextChoice;
      narrower.assume(chosen);
      return narrower.isContradictory(cases, work);
    });
  }

private:
  /// `sign * (a - b) + offset`, where False stands for no `b`.
  Linear difference(Integer sign, Term a, Term b, Integer offset = 0) const {
    Linear result{.constant = offset};
    for (auto [term, factor] : {std::pair(a, sign), std::pair(b, -sign)}) {
      if (term == Term::False)
        continue;
      Linear linear = terms.linearOf(term);
      result.constant += factor * linear.constant;
      for (const Summand &summand : linear.summands)
        result.summands.push_back({factor * summand.factor, summand.term});
    }
    return result;
  }

  Case equalWhen(Term truth, Term a, Term b) const {
    return {truth, {difference(1, a, b), difference(-1, a, b)}};
  }

  void assume(Term fact, llvm::SmallVectorImpl<Term> &facts) {
    const Node &node = terms[fact];
    auto [a, b, unused] = node.operands;
    auto above = [&] { return difference(1, a, Term::False, -node.constant - 1); };
    auto below = [&](Integer gap) { return difference(-1, a, Term::False, node.constant - gap); };
    if (fact == Term::False)
      require({.constant = -1});
    else if (node.kind == Kind::And && !isNegated(fact))
      facts.append({a, b});
    else if (node.kind == Kind::And)
      choices.push_back({Case{!a}, Case{!b}});
    else if (node.kind == Kind::AtMost)
      require(isNegated(fact) ? above() : below(0));
    else if (node.kind == Kind::Equals && !isNegated(fact))
      require(below(0), /*isEquality=*/true);
    else if (node.kind == Kind::Equals)
      choices.push_back({Case{.nonNegative = {above()}}, Case{.nonNegative = {below(1)}}});
  }

  /// Says what is known of the term that a column stands for.
  void define(Term term) {
    if (term == Term::False)
      return;
    const Node &node = terms[term];
    auto [a, b, c] = node.operands;
    if (magnitude(node.range.low) < kLargestUsefulBound)
      require(difference(1, term, Term::False, -node.range.low));
    if (magnitude(node.range.high) < kLargestUsefulBound)
      require(difference(-1, term, Term::False, node.range.high));
    if (node.kind == Kind::Min || node.kind == Kind::Max) {
      Integer sign = node.kind == Kind::Max ? 1 : -1;
      require(difference(sign, term, a));
      require(difference(sign, term, b));
      choices.push_back({equalWhen(Term::True, term, a), equalWhen(Term::True, term, b)});
    } else if (node.kind == Kind::IfThenElse) {
      choices.push_back({equalWhen(a, term, b), equalWhen(!a, term, c)});
    } else if (node.kind == Kind::FloorDiv && terms.isConstant(b)) {
      Integer divisor = terms[b].constant;
      Linear remainder = difference(1, a, Term::False);
      remainder.summands.push_back({-divisor, term});
      require(remainder);
      Linear room = difference(-1, a, Term::False, divisor - 1);
      room.summands.push_back({divisor, term});
      require(room);
    } else if (node.kind == Kind::Mod && terms.isConstant(b)) {
      Linear multiple = difference(1, a, term);
      multiple.summands.push_back({-terms[b].constant, Term::False});
      require(multiple, /*isEquality=*/true);
    }
  }

  /// A summand of False stands for a new variable.
  void require(const Linear &linear, bool isEquality = false) {
    if (magnitude(linear.constant) > kLargestConstant ||
        linear.summands.size() > LinearSystem::kMaxVariables)
      return;
    LinearSystem::Row row{.constant = static_cast<int64_t>(linear.constant)};
    for (auto [factor, term] : linear.summands) {
      size_t column =
          term == Term::False ? columns.size() : llvm::find(columns, term) - columns.begin();
      if (magnitude(factor) > kLargestFactor || column == LinearSystem::kMaxVariables)
        return;
      if (column == columns.size())
        columns.push_back(term);
      row.factors[column] += static_cast<int32_t>(factor);
    }
    if (isEquality)
      system.requireZero(row);
    else
      system.requireNonNegative(row);
  }

  const Terms &terms;
  LinearSystem system;
  llvm::SmallVector<Term, LinearSystem::kMaxVariables> columns;
  size_t defined = 0;
  std::vector<Choice> choices;
  size_t nextChoice = 0;
};

} // namespace

bool refute(const Terms &terms, Term formula, uint64_t &work) {
  if (formula == Term::False || formula == Term::True)
    return formula == Term::False;
  Relaxation relaxation(terms);
  relaxation.assume({formula});
  unsigned cases = 0;
  return relaxation.isContradictory(cases, work);
}

} // namespace nestfuzz::smt
