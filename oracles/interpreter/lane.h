// How far a lane is pinned down, and when one lane may stand for another.
#pragma once

#include "oracles/interpreter/run.h"

#include <bit>
#include <cmath>

namespace nestfuzz::interpreter {

/// A bound on the distance between `lane` and what exact arithmetic would have given. For an
/// integer it is 0 or infinite.
inline double errorOf(const Lane &lane) {
  return lane.taint & Lane::kUninitialised ? 0 : std::bit_cast<float>(lane.detail);
}

/// `error` is positive. NaN counts as infinite.
inline void setError(Lane &lane, double error) {
  constexpr double kRoundUp = 1 + 0x1p-23;
  float bound = error < 0x1p127 ? static_cast<float>(error * kRoundUp + 0x1p-126) : HUGE_VALF;
  lane.taint |= Lane::kRounded;
  lane.detail = std::bit_cast<uint32_t>(bound);
}

/// The bits of `lane` that are the same whatever fresh memory holds.
uint64_t givenBits(const Lane &lane);

/// Marks the bits of `result` that `op` fixes although `a` or `b` is uninitialised.
void findGivenBits(kernel::ScalarOp op, kernel::ScalarType from, kernel::ScalarType to,
                   const Lane &a, const Lane &b, Lane &result);

/// Makes `lane` at least as uncertain as `integer`, which chose it or went into it.
inline void spreadTaint(Lane &lane, const Lane &integer) {
  if (integer.taint == 0)
    return;
  lane.taint |= integer.taint;
  lane.cause = std::max(lane.cause, integer.cause);
  lane.detail = lane.taint & Lane::kUninitialised ? 0 : std::max(lane.detail, integer.detail);
  lane.taint &= ~Lane::kHighBitsGiven;
}

enum class Match : uint8_t {
  Agrees,
  /// The original is poison or uninitialised, so that anything would do.
  Vacuous,
  /// They differ, but rounding may account for any distance.
  Unbounded,
  /// They agree, but only the result has fast-math flags, under which it need not.
  Unlicensed,
  Differs,
};

/// Holds the result's lane against the original's. Where the original may be reordered, each is
/// within its error bound of the same real number.
Match match(kernel::ScalarType type, const Lane &before, const Lane &after);

bool haveSameShape(const Observed &before, const Observed &after);
/// Whether they are the same event, and no lane of `after` differs.
bool matches(const Event &before, const Event &after);

} // namespace nestfuzz::interpreter
