// Everything that a run depends on.
#pragma once

#include "oracles/kernel/types.h"

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace nestfuzz::kernel {

/// How `Input::seed` fills cells that are not given.
enum class Fill : uint8_t {
  /// Distinct-looking positive integers below 100, so that float sums stay exact.
  Small,
  /// Integers from 0 to 3, which suit subscripts and collide often.
  Tiny,
  /// Any bits, with boundary values over-represented. Floats are finite.
  Wide,
};

struct ArgumentInput {
  /// The lanes of a scalar or a vector; empty for a memref.
  std::vector<uint64_t> lanes;
  /// Every size of a memref. Dynamic strides are taken as dense and a dynamic offset as 0.
  std::vector<int64_t> sizes;
  /// Cells of a memref that do not come from the fill, by position in its allocation.
  std::map<int64_t, uint64_t> cells;
};

struct Input {
  /// One for each argument of the entry function.
  std::vector<ArgumentInput> arguments;
  /// Cells of variable globals that do not come from the fill, by the global's name.
  std::map<std::string, std::map<int64_t, uint64_t>> globalCells;
  Fill fill = Fill::Small;
  /// Decides the fill and the results of opaque events.
  uint64_t seed = 0;
  /// Whether uninitialised cells happen to hold zero, rather than noise from the seed.
  bool uninitialisedIsZero = false;
  /// Whether opaque events also overwrite their memref operands.
  bool eventsWrite = false;
};

/// A well-mixed hash of two words.
inline uint64_t mix(uint64_t a, uint64_t b) {
  uint64_t x = (a ^ 0x9e3779b97f4a7c15) * 0xbf58476d1ce4e5b9 + b;
  x = (x ^ (x >> 31)) * 0x94d049bb133111eb;
  x = (x ^ (x >> 29)) * 0xbf58476d1ce4e5b9;
  return x ^ (x >> 32);
}

/// The lane that `fill` makes from a random word.
uint64_t fillLane(Fill fill, ScalarType type, uint64_t random);

} // namespace nestfuzz::kernel
