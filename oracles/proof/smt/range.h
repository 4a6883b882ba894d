// The integers that terms compute with, and intervals of them.
#pragma once

#include <algorithm>
#include <cstdint>

namespace nestfuzz::smt {

using Integer = __int128;

/// A bound at or past this magnitude is no bound.
inline constexpr Integer kUnbounded = Integer{1} << 125;

inline Integer powerOfTwo(unsigned exponent) { return Integer{1} << exponent; }
inline Integer magnitude(Integer value) { return value < 0 ? -value : value; }

/// For a positive divisor.
template <typename Number>
Number floorDivide(Number value, Number divisor) {
  return value / divisor - (value % divisor < 0 ? 1 : 0);
}

/// The low `width` bits of `value`, read as signed. `width` is at most 64.
inline Integer wrapToWidth(Integer value, unsigned width) {
  return static_cast<int64_t>(static_cast<uint64_t>(value) << (64 - width)) >> (64 - width);
}

/// Both ends are included. Arithmetic saturates, and then forgets the bound.
struct Range {
  Integer low = -kUnbounded;
  Integer high = kUnbounded;

  static Range ofWidth(unsigned width) {
    return {-powerOfTwo(width - 1), powerOfTwo(width - 1) - 1};
  }

  bool isBounded() const { return low > -kUnbounded && high < kUnbounded; }
  bool contains(Integer value) const { return low <= value && value <= high; }
  bool contains(Range other) const { return low <= other.low && other.high <= high; }
  Range hull(Range other) const { return {std::min(low, other.low), std::max(high, other.high)}; }

  Range operator+(Range other) const {
    if (!isBounded() || !other.isBounded())
      return {};
    return Range{low + other.low, high + other.high}.saturated();
  }

  Range operator*(Range other) const {
    if (!isBounded() || !other.isBounded())
      return {};
    Range product{kUnbounded, -kUnbounded};
    for (Integer left : {low, high}) {
      for (Integer right : {other.low, other.high}) {
        Integer corner = 0;
        if (__builtin_mul_overflow(left, right, &corner))
          return {};
        product = product.hull({corner, corner});
      }
    }
    return product.saturated();
  }

private:
  Range saturated() const { return isBounded() ? *this : Range{}; }
};

} // namespace nestfuzz::smt
