#include "oracles/kernel/input.h"

#include <array>
#include <cmath>

namespace nestfuzz::kernel {

namespace {

/// Zeros are common, since it often takes one of each sign to tell two operations apart.
uint64_t extremeFloat(ScalarType type, uint64_t random) {
  uint64_t infinity = fromDouble(type, HUGE_VAL);
  uint64_t nan = fromDouble(type, NAN);
  // Halfway between two numbers of a narrower type, and just above, where rounding twice shows.
  constexpr std::array kTies = {1 + 0x1p-8, 1 + 0x1p-11, 1 + 0x1p-24};
  uint64_t tie = fromDouble(type, kTies[(random >> 32) % kTies.size()]);
  const std::array<uint64_t, 12> magnitudes = {
      0, 0, 0, nan, nan, infinity, infinity - 1, 1, fromDouble(type, 1), tie, tie + 1, tie + 1};
  return magnitudes[random / 2 % magnitudes.size()] | (random & 1) << (type.width - 1);
}

} // namespace

uint64_t fillLane(Fill fill, ScalarType type, uint64_t random) {
  if (fill == Fill::Small || fill == Fill::Tiny) {
    uint64_t value = fill == Fill::Small ? 1 + random % 99 : random % 4;
    return type.isFloat() ? fromDouble(type, static_cast<double>(value)) : value & type.mask();
  }
  uint64_t choice = random >> 61;
  if (type.isFloat()) {
    if (fill == Fill::Extreme && choice > 1)
      return extremeFloat(type, random);
    if (choice == 0)
      return fromDouble(type, (random & 1) ? -0.0 : 0.0);
    // Halves tie in comparisons and in rounding, and many functions are defined only near 0.
    if (choice == 1)
      return fromDouble(type, static_cast<double>(random % 13) / 2 - 3);
    return fromDouble(type, static_cast<double>(static_cast<int32_t>(random)) /
                                (choice < 5 ? 0x1p30 : 0x1p24));
  }
  // An index that is loaded may become a subscript.
  if (type.kind == ScalarKind::Index)
    return static_cast<uint64_t>(static_cast<int64_t>(random % 64) - 16) & type.mask();
  uint64_t signBit = uint64_t{1} << (type.width - 1);
  const std::array<uint64_t, 5> boundaries = {0, 1, ~uint64_t{0}, signBit, signBit - 1};
  return (choice == 0 ? boundaries[random % boundaries.size()] : mix(random, 0)) & type.mask();
}

} // namespace nestfuzz::kernel
