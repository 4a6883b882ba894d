#include "oracles/interpreter/rounding.h"

#include "llvm/ADT/STLExtras.h"

namespace nestfuzz::interpreter {
namespace {

using kernel::ScalarOp;
using enum ScalarOp;

constexpr kernel::ScalarType kDouble{kernel::ScalarKind::F64, 64};

struct Operand {
  double value, error;
  /// Passes may change a NaN's bits, and the sign of some zeros.
  bool hasFreeBits;
};

/// The most that `op` moves while its operands go to the ends of their intervals.
double errorAtCorners(ScalarOp op, kernel::ScalarType to, const Operand &x, const Operand &y) {
  auto at = [&](double xSide, double ySide) {
    auto moved = [](const Operand &operand, double side) {
      if (operand.error == 0 || !std::isfinite(operand.value))
        return std::bit_cast<uint64_t>(operand.value);
      double distance = std::max(operand.error, std::abs(operand.value) * 0x1p-52);
      return std::bit_cast<uint64_t>(operand.value + side * distance);
    };
    return kernel::applyScalar(op, 0, kDouble, to.isFloat() ? kDouble : to, moved(x, xSide),
                               moved(y, ySide))
        .bits;
  };
  uint64_t centre = at(0, 0);
  double error = 0;
  for (uint64_t corner : {at(-1, -1), at(-1, 1), at(1, -1), at(1, 1)}) {
    if (corner == centre)
      continue;
    double distance = std::abs(std::bit_cast<double>(corner) - std::bit_cast<double>(centre));
    error = to.isFloat() && !std::isnan(distance) ? std::max(error, distance) : HUGE_VAL;
  }
  return error;
}

/// What the errors of the operands, of which some are positive, do to the real result.
double inheritedError(ScalarOp op, kernel::ScalarType to, const Operand &x, const Operand &y,
                      const Operand &z) {
  if (std::isinf(x.error + y.error + z.error))
    return HUGE_VAL;
  if (op >= FalseF && op <= TrueF) {
    bool isOrdering = !llvm::is_contained({FalseF, Ord, Uno, TrueF}, op);
    return isOrdering && std::abs(x.value - y.value) <= x.error + y.error ? HUGE_VAL : 0;
  }
  bool mayBeZero = y.error > 0 && std::abs(y.value) <= y.error;
  // clang-format off
  switch (op) {
  case AddF: case SubF: return x.error + y.error;
  case MulF: return errorOfProduct(x.value, x.error, y.value, y.error);
  case Fma: return errorOfProduct(x.value, x.error, y.value, y.error) + z.error;
  case MinimumF: case MaximumF: case MinNumF: case MaxNumF: return std::max(x.error, y.error);
  case NegF: case AbsF: case Sin: case Cos: case ResizeF: case NarrowDown: case NarrowUp:
  case NarrowTowardZero: case NarrowNearestAway: return x.error;
  case CopySign: return mayBeZero ? HUGE_VAL : x.error;
  case DivF: return mayBeZero ? HUGE_VAL : errorAtCorners(op, to, x, y);
  // These jump or repeat, so that the corners say nothing.
  case Bitcast: case RemF: case Tan: return HUGE_VAL;
  default: return errorAtCorners(op, to, x, y);
  }
  // clang-format on
}

/// Whether more than the sign of a zero depends on bits that passes may change.
bool showsFreeBits(ScalarOp op, const Operand &x, const Operand &y) {
  auto isFreeZero = [](const Operand &operand) {
    return operand.hasFreeBits && operand.value == 0;
  };
  // clang-format off
  switch (op) {
  case Bitcast: return x.hasFreeBits;
  case CopySign: return y.hasFreeBits;
  case DivF: return isFreeZero(y);
  case Pow: case Rsqrt: return isFreeZero(x);
  case Atan2: return isFreeZero(x) || isFreeZero(y);
  default: return false;
  }
  // clang-format on
}

bool isLibraryFunction(ScalarOp op) { return op >= Sqrt || op == Pow || op == Atan2; }

} // namespace

void FloatOperation::finish(bool isRounded, bool isResult, Lane &result) const {
  bool isApproximate = (flags & kernel::kApproximate) && isLibraryFunction(op);
  bool ignoresZeroSigns = flags & kernel::kNoSignedZeros;
  if ((flags & kernel::kFastMath) || isApproximate)
    result.taint |= Lane::kReorderable | Lane::kFastMath;
  result.taint &= ~(to.isFloat() ? Lane::kRounded : Lane::kRounded | Lane::kFastMath);

  auto read = [&](const Lane &lane) {
    double value = from.isFloat() ? kernel::toDouble(from, lane.bits) : 1;
    bool isFreeZero = value == 0 && (ignoresZeroSigns || (lane.taint & Lane::kReorderable));
    return Operand{value, errorOf(lane), std::isnan(value) || isFreeZero};
  };
  Operand x = read(a), y = read(b), z = read(c);
  if (!isResult && showsFreeBits(op, x, y)) {
    result.taint |= Lane::kReorderable;
    return setError(result, HUGE_VAL);
  }
  double error = x.error + y.error + z.error > 0 ? inheritedError(op, to, x, y, z) : 0;
  double value = to.isFloat() ? kernel::toDouble(to, result.bits) : 1;
  if (!std::isfinite(value)) {
    // Another order may avoid an overflow, but not an infinity or a NaN that came in.
    bool isNew = std::isfinite(x.value) && std::isfinite(y.value) && std::isfinite(z.value);
    bool mayBeReordered = (op >= AddF && op <= MulF) || op == Fma || (flags & kernel::kFastMath);
    if (!std::isfinite(error) || (isNew && (error > 0 || mayBeReordered)))
      setError(result, HUGE_VAL);
    return;
  }
  if (isApproximate)
    error += (std::abs(value) + 1) * std::sqrt(halfUlp(to.kind, 1));
  else if (isRounded)
    error += halfUlp(to.kind, value) * (op >= AddF && op <= DivF ? 1 : 4);
  if (error != 0 || isRounded)
    setError(result, error);

  bool choosesAZero = (op == MinNumF || op == MaxNumF) && x.value == y.value && a.bits != b.bits;
  if (value == 0 && (ignoresZeroSigns || choosesAZero)) {
    result.taint |= Lane::kReorderable;
    result.bits ^= isResult ? uint64_t{1} << (to.width - 1) : 0;
  }
}

} // namespace nestfuzz::interpreter
