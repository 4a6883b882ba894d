#include "oracles/kernel/input.h"

#include <array>

namespace nestfuzz::kernel {

uint64_t fillLane(Fill fill, ScalarType type, uint64_t random) {
  if (fill != Fill::Wide) {
    uint64_t value = fill == Fill::Small ? 1 + random % 99 : random % 4;
    return type.isFloat() ? fromDouble(type, static_cast<double>(value)) : value & type.mask();
  }
  uint64_t choice = random >> 61;
  if (type.isFloat()) {
    if (choice == 0)
      return fromDouble(type, (random & 1) ? -0.0 : 0.0);
    return fromDouble(type, static_cast<double>(static_cast<int32_t>(random)) / (1 << 24));
  }
  // An index that is loaded may become a subscript.
  if (type.kind == ScalarKind::Index)
    return static_cast<uint64_t>(static_cast<int64_t>(random % 64) - 16);
  uint64_t signBit = uint64_t{1} << (type.width - 1);
  const std::array<uint64_t, 5> boundaries = {0, 1, ~uint64_t{0}, signBit, signBit - 1};
  return (choice == 0 ? boundaries[random % boundaries.size()] : mix(random, 0)) & type.mask();
}

} // namespace nestfuzz::kernel
