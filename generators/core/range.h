// Interval arithmetic on affine expressions.
#pragma once

#include "mlir/IR/AffineExpr.h"

#include <algorithm>
#include <cstdint>

namespace nestfuzz::generators {

/// The integers from `low` to `high`, both included. `kFar` and its negation stand for infinity.
struct Range {
  static constexpr int64_t kFar = int64_t{1} << 30;

  int64_t low = -kFar;
  int64_t high = kFar;

  /// Saturates at `kFar`.
  static Range of(int64_t low, int64_t high) {
    return {std::clamp(low, -kFar, kFar), std::clamp(high, -kFar, kFar)};
  }
  static Range point(int64_t value) { return of(value, value); }

  bool isBounded() const { return low > -kFar && high < kFar; }
  int64_t count() const { return high - low + 1; }
  bool contains(Range other) const { return low <= other.low && other.high <= high; }
};

Range operator+(Range a, Range b);
Range operator*(Range a, Range b);
/// The range of the lesser, or the greater, of two values.
Range least(Range a, Range b);
Range greatest(Range a, Range b);

/// Holds every value of `expr`, given the range of each dimension and symbol.
Range rangeOf(mlir::AffineExpr expr, llvm::function_ref<Range(mlir::AffineExpr)> rangeOfLeaf);

/// How many floordiv, ceildiv and mod there are in `expr`.
unsigned countDivisions(mlir::AffineExpr expr);

} // namespace nestfuzz::generators
