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
  /// As Wide, but most floats are NaN, an infinity, a zero or another extreme.
  Extreme,
};

struct ArgumentInput {
  /// The lanes of a scalar or a vector; empty for a memref.
  std::vector<uint64_t> lanes;
  /// Every size of a memref.
  std::vector<int64_t> sizes;
  /// Cells of a memref that do not come from the fill, by position in its allocation.
  std::map<int64_t, uint64_t> cells;
  /// Its offset and every stride, where the type leaves them open. If empty, it is dense from 0.
  std::vector<int64_t> layout;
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
  /// Whether a global starts with its initial value rather than the fill, by name. One that is not
  /// here goes by `Global::keepsInitialValue`.
  std::map<std::string, bool> startsInitialised;
  /// Allocations start at odd multiples of this many bytes, or of their own alignment if that is
  /// greater. With 0 they are aligned to anything.
  uint64_t alignment = 0;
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
