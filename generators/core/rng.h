// The generator's only source of chance.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <iterator>

namespace nestfuzz::generators {

/// SplitMix64. A seed gives the same draws on every platform, which <random> does not promise.
class Rng {
public:
  explicit Rng(uint64_t seed) : state(seed) { state = next(); }

  uint64_t next() {
    uint64_t x = state += 0x9e3779b97f4a7c15;
    x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9;
    x = (x ^ (x >> 27)) * 0x94d049bb133111eb;
    return x ^ (x >> 31);
  }

  /// From 0 to `count` - 1. `count` must be positive.
  uint64_t below(uint64_t count) { return next() % count; }
  /// From `low` to `high`, both included.
  int64_t between(int64_t low, int64_t high) { return low + below(high - low + 1); }
  /// In [0, 1).
  double fraction() { return (next() >> 11) * 0x1p-53; }
  bool chance(double probability) { return fraction() < probability; }

  /// An element of a range that is not empty.
  template <typename Range>
  auto pick(const Range &range) {
    return *std::next(std::begin(range), below(std::size(range)));
  }
  template <typename T>
  T pick(std::initializer_list<T> choices) {
    return choices.begin()[below(choices.size())];
  }

private:
  uint64_t state;
};

} // namespace nestfuzz::generators
