#include "oracles/proof/smt/linear_system.h"

#include "oracles/proof/smt/range.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVector.h"

#include <numeric>

namespace nestfuzz::smt {
namespace {

constexpr int64_t kLargestFactor = int64_t{1} << 30;
constexpr Integer kLargestConstant = Integer{1} << 60;
constexpr size_t kMaxRows = 256;

} // namespace

bool LinearSystem::combine(Row &result, int64_t a, const Row &x, int64_t b, const Row &y) const {
  Integer constant = Integer{a} * x.constant + Integer{b} * y.constant;
  bool fits = magnitude(constant) < kLargestConstant;
  result.constant = static_cast<int64_t>(constant);
  for (unsigned k = 0; k < variables; ++k) {
    int64_t factor = a * x.factors[k] + b * y.factors[k];
    fits &= std::abs(factor) < kLargestFactor;
    result.factors[k] = static_cast<int32_t>(factor);
  }
  return fits;
}

int64_t LinearSystem::commonFactor(const Row &row) const {
  int32_t divisor = 0;
  for (unsigned k = 0; k < variables && divisor != 1; ++k)
    if (row.factors[k] != 0)
      divisor = std::gcd(divisor, row.factors[k]);
  return divisor;
}

/// Replaces `variable` by `variable + change` everywhere.
void LinearSystem::substitute(unsigned variable, const Row &change) {
  for (std::vector<Row> *rows : {&equalities, &inequalities}) {
    size_t kept = 0;
    for (Row &row : *rows)
      if (row.factors[variable] == 0 || combine(row, 1, row, row.factors[variable], change))
        (*rows)[kept++] = row;
    rows->resize(kept);
  }
}

/// One step of Euclid's algorithm on the last equality's factors. When one of them is 1 or -1, the
/// equality gives that variable's value.
LinearSystem::Progress LinearSystem::solveEquality() {
  Row row = equalities.back();
  int64_t divisor = commonFactor(row);
  if (divisor == 0 ? row.constant != 0 : row.constant % divisor != 0)
    return Progress::Contradiction;
  if (divisor == 0) {
    equalities.pop_back();
    return Progress::Continue;
  }
  unsigned pivot = variables;
  for (unsigned k = 0; k < variables; ++k)
    if (row.factors[k] != 0 &&
        (pivot == variables || std::abs(row.factors[k]) < std::abs(row.factors[pivot])))
      pivot = k;
  int32_t least = row.factors[pivot];
  Row change{.constant = -(row.constant / least)};
  for (unsigned k = 0; k < variables; ++k)
    change.factors[k] = -(row.factors[k] / least);
  if (std::abs(least) != divisor)
    change.factors[pivot] = 0;
  substitute(pivot, change);
  return Progress::Continue;
}

/// Rounds each inequality, keeps the tightest of parallel ones, and compares opposite ones.
LinearSystem::Progress LinearSystem::tidyInequalities() {
  // The hash is linear, so opposite rows have opposite hashes.
  llvm::SmallVector<uint64_t, 64> hashes;
  for (Row row : inequalities) {
    int64_t divisor = commonFactor(row);
    if (divisor == 0 && row.constant < 0)
      return Progress::Contradiction;
    if (divisor == 0)
      continue;
    if (divisor != 1) {
      row.constant = floorDivide(row.constant, divisor);
      for (unsigned k = 0; k < variables; ++k)
        row.factors[k] /= static_cast<int32_t>(divisor);
    }
    uint64_t hash = 0;
    for (unsigned k = 0; k < variables; ++k)
      hash = hash * 0x9e3779b97f4a7c15 + static_cast<uint64_t>(int64_t{row.factors[k]});
    bool isNew = true;
    for (auto [otherHash, other] : llvm::zip(hashes, inequalities)) {
      Row sum;
      if (otherHash == hash && other.factors == row.factors) {
        other.constant = std::min(other.constant, row.constant);
        isNew = false;
      } else if (otherHash == -hash && combine(sum, 1, row, 1, other) && commonFactor(sum) == 0) {
        if (sum.constant < 0)
          return Progress::Contradiction;
        if (sum.constant == 0)
          equalities.push_back(row);
      }
    }
    if (isNew) {
      inequalities[hashes.size()] = row;
      hashes.push_back(hash);
    }
  }
  inequalities.resize(hashes.size());
  return Progress::Continue;
}

LinearSystem::Progress LinearSystem::eliminateVariable() {
  unsigned best = variables;
  std::pair<bool, int64_t> bestCost;
  for (unsigned k = 0; k < variables; ++k) {
    int64_t lower = 0, upper = 0;
    int32_t greatest = 0, least = 0;
    for (const Row &row : inequalities) {
      lower += row.factors[k] > 0 ? 1 : 0;
      upper += row.factors[k] < 0 ? 1 : 0;
      greatest = std::max(greatest, row.factors[k]);
      least = std::min(least, row.factors[k]);
    }
    // With factors of 1 on one side the elimination is exact over the integers, so those go first.
    std::pair cost(greatest > 1 && least < -1, lower * upper - lower - upper);
    if (lower + upper != 0 && (best == variables || cost < bestCost)) {
      best = k;
      bestCost = cost;
    }
  }
  if (best == variables)
    return Progress::Stuck;
  auto involved = std::partition(inequalities.begin(), inequalities.end(),
                                 [&](const Row &row) { return row.factors[best] == 0; });
  llvm::SmallVector<Row, 16> bounds(involved, inequalities.end());
  inequalities.erase(involved, inequalities.end());
  Row row;
  for (const Row &lower : bounds)
    for (const Row &upper : bounds)
      if (lower.factors[best] > 0 && upper.factors[best] < 0 && inequalities.size() < kMaxRows &&
          combine(row, -upper.factors[best], lower, lower.factors[best], upper))
        inequalities.push_back(row);
  return Progress::Continue;
}

bool LinearSystem::isContradictory(unsigned variableCount, uint64_t &work) && {
  variables = variableCount;
  Progress progress = Progress::Continue;
  while (progress == Progress::Continue) {
    work += inequalities.size();
    if (!equalities.empty()) {
      progress = solveEquality();
      continue;
    }
    progress = tidyInequalities();
    if (progress == Progress::Continue && equalities.empty())
      progress = eliminateVariable();
  }
  return progress == Progress::Contradiction;
}

} // namespace nestfuzz::smt
