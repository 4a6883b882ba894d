// A quick, one-sided test for systems of linear constraints over the integers.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

namespace nestfuzz::smt {

/// Solves the equalities exactly, and then eliminates variables by Fourier and Motzkin's method,
/// rounding each new constraint to the integers. Whatever grows too large is dropped, which can
/// only lose a contradiction.
class LinearSystem {
public:
  static constexpr unsigned kMaxVariables = 31;

  /// Stands for `constant + sum(factors[k] * variable k)`.
  struct Row {
    int64_t constant = 0;
    std::array<int32_t, kMaxVariables + 1> factors = {};
  };

  void requireZero(const Row &row) { equalities.push_back(row); }
  void requireNonNegative(const Row &row) { inequalities.push_back(row); }

  /// True only if no integers satisfy the system, whose rows use the first `variableCount`
  /// variables. Consumes the system, and adds the number of rows that it made to `work`.
  bool isContradictory(unsigned variableCount, uint64_t &work) &&;

private:
  enum class Progress : uint8_t { Contradiction, Continue, Stuck };

  /// `a * x + b * y`, unless that is too large.
  bool combine(Row &result, int64_t a, const Row &x, int64_t b, const Row &y) const;
  int64_t commonFactor(const Row &row) const;
  void substitute(unsigned variable, const Row &change);
  Progress solveEquality();
  Progress tidyInequalities();
  Progress eliminateVariable();

  std::vector<Row> equalities, inequalities;
  unsigned variables = 0;
};

} // namespace nestfuzz::smt
