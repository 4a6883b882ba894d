// Running error bounds, and the freedom that MLIR leaves to float operations.
//
// Each lane carries a bound on its distance from the real number that its operations stand for. A
// pass that only reorders keeps that real number, so the two runs differ by no more than their two
// bounds together.
#pragma once

#include "oracles/interpreter/lane.h"

namespace nestfuzz::interpreter {

/// The most that rounding to nearest may have changed a finite `value`.
inline double halfUlp(kernel::ScalarKind kind, double value) {
  switch (kind) {
  case kernel::ScalarKind::F16:
    return std::abs(value) * 0x1p-11 + 0x1p-25;
  case kernel::ScalarKind::BF16:
    return std::abs(value) * 0x1p-8;
  case kernel::ScalarKind::F32:
    return std::abs(value) * 0x1p-24;
  default:
    return std::abs(value) * 0x1p-53;
  }
}

inline double errorOfProduct(double x, double xError, double y, double yError) {
  return (xError > 0 ? (std::abs(y) + yError) * xError : 0) +
         (yError > 0 ? std::abs(x) * yError : 0);
}

/// A sum, difference or product without flags. False unless it is defined and finite.
template <typename Float, kernel::ScalarOp Op>
[[gnu::always_inline]] inline bool computePlainly(const Lane &a, const Lane &b, Lane &out) {
  using Bits = std::conditional_t<sizeof(Float) == 4, uint32_t, uint64_t>;
  constexpr auto kKind = sizeof(Float) == 4 ? kernel::ScalarKind::F32 : kernel::ScalarKind::F64;
  using kernel::ScalarOp;
  double x = std::bit_cast<Float>(static_cast<Bits>(a.bits));
  double y = std::bit_cast<Float>(static_cast<Bits>(b.bits));
  if (Op == ScalarOp::SubF)
    y = -y;
  double value = Op == ScalarOp::MulF ? x * y : x + y;
  auto rounded = static_cast<Float>(value);
  Lane result{std::bit_cast<Bits>(rounded), static_cast<uint16_t>(a.taint | b.taint)};
  if (!result.isDefined() || !std::isfinite(rounded))
    return false;
  bool isExact =
      rounded == value && (Op == ScalarOp::MulF ? sizeof(Float) == 4 || std::fma(x, y, -value) == 0
                                                : value - x == y && value - y == x);
  if (!isExact || (result.taint & Lane::kRounded)) {
    double error = Op == ScalarOp::MulF ? errorOfProduct(x, errorOf(a), y, errorOf(b))
                                        : errorOf(a) + errorOf(b);
    result.taint &= ~Lane::kRounded;
    if (!isExact || error != 0)
      setError(result, isExact ? error : error + halfUlp(kKind, rounded));
  }
  out = result;
  return true;
}

/// One application of an operation from or to floats, on operands that are initialised.
struct FloatOperation {
  kernel::ScalarOp op;
  kernel::Flags flags;
  kernel::ScalarType from, to;
  /// Those that it does not take repeat the first.
  const Lane &a, &b, &c;

  /// Gives `result`, which has its bits and its operands' taints, its error and its freedom. The
  /// result of a pass answers for every choice that it has: it takes the less likely zero, and
  /// gains no freedom from reading its sign.
  void finish(bool isRounded, bool isResult, Lane &result) const;
};

} // namespace nestfuzz::interpreter
