#include "oracles/kernel/scalar_op.h"

#include "oracles/kernel/input.h"

#include "llvm/ADT/APFloat.h"
#include "llvm/Support/ErrorHandling.h"

#include <bit>
#include <cmath>

namespace nestfuzz::kernel {
namespace {

using Wide = __int128;
using UnsignedWide = unsigned __int128;
using enum ScalarOp;

ScalarResult poisonIf(bool isPoison, uint64_t bits) {
  return {bits, isPoison ? ScalarStatus::Poison : ScalarStatus::Exact};
}

/// Wraps the exact results of an operation read as signed and as unsigned.
ScalarResult wrap(Flags flags, ScalarType type, Wide asSigned, UnsignedWide asUnsigned) {
  uint64_t bits = static_cast<uint64_t>(asUnsigned) & type.mask();
  return poisonIf(((flags & kNoSignedWrap) && asSigned != type.toSigned(bits)) ||
                      ((flags & kNoUnsignedWrap) && asUnsigned != bits),
                  bits);
}

ScalarResult divide(ScalarOp op, Flags flags, ScalarType type, uint64_t a, uint64_t b) {
  if (b == 0)
    return {0, ScalarStatus::Undefined};
  if (op == RemU)
    return {a % b};
  if (op == DivU || op == CeilDivU)
    return poisonIf((flags & kExact) && a % b, a / b + (op == CeilDivU && a % b ? 1 : 0));
  Wide x = type.toSigned(a);
  Wide y = type.toSigned(b);
  Wide quotient = x / y;
  Wide remainder = x % y;
  if (op == RemS)
    return {static_cast<uint64_t>(remainder) & type.mask()};
  bool isNegative = (x < 0) != (y < 0);
  if (remainder != 0 && op == CeilDivS && !isNegative)
    ++quotient;
  if (remainder != 0 && op == FloorDivS && isNegative)
    --quotient;
  uint64_t bits = static_cast<uint64_t>(quotient) & type.mask();
  if (type.toSigned(bits) != quotient)
    return {0, ScalarStatus::Undefined};
  return poisonIf((flags & kExact) && remainder != 0, bits);
}

ScalarResult shift(ScalarOp op, Flags flags, ScalarType type, uint64_t a, uint64_t b) {
  if (b >= type.width)
    return {0, ScalarStatus::Poison};
  if (op == Shl)
    return wrap(flags, type, Wide{type.toSigned(a)} * (Wide{1} << b), UnsignedWide{a} << b);
  uint64_t bits = op == ShrU ? a >> b : static_cast<uint64_t>(type.toSigned(a) >> b) & type.mask();
  return poisonIf((flags & kExact) && (a & ((uint64_t{1} << b) - 1)), bits);
}

ScalarResult applyInteger(ScalarOp op, Flags flags, ScalarType type, ScalarType to, uint64_t a,
                          uint64_t b) {
  Wide x = type.toSigned(a);
  Wide y = type.toSigned(b);
  // clang-format off
  switch (op) {
  case Add: return wrap(flags, type, x + y, UnsignedWide{a} + b);
  case Sub: return wrap(flags, type, x - y, UnsignedWide{a} - b);
  case Mul: return wrap(flags, type, x * y, UnsignedWide{a} * b);
  case And: return {a & b};
  case Or: return {a | b};
  case Xor: return {a ^ b};
  case Shl: case ShrS: case ShrU: return shift(op, flags, type, a, b);
  case MinS: return {x < y ? a : b};
  case MinU: return {a < b ? a : b};
  case MaxS: return {x > y ? a : b};
  case MaxU: return {a > b ? a : b};
  case MulHighS: return {static_cast<uint64_t>((x * y) >> type.width) & type.mask()};
  case MulHighU: return {static_cast<uint64_t>((UnsignedWide{a} * b) >> type.width)};
  case Eq: return {a == b};
  case Ne: return {a != b};
  case LtS: return {x < y};
  case LeS: return {x <= y};
  case GtS: return {x > y};
  case GeS: return {x >= y};
  case LtU: return {a < b};
  case LeU: return {a <= b};
  case GtU: return {a > b};
  case GeU: return {a >= b};
  case AbsI: return {static_cast<uint64_t>(x < 0 ? -x : x) & type.mask()};
  case CountLeadingZeros: return {static_cast<uint64_t>(std::countl_zero(a) - (64 - type.width))};
  case CountTrailingZeros: return {a ? static_cast<uint64_t>(std::countr_zero(a)) : type.width};
  case CountOnes: return {static_cast<uint64_t>(std::popcount(a))};
  case ResizeS:
    return to.width < type.width ? wrap(flags, to, x, a)
                                 : ScalarResult{static_cast<uint64_t>(x) & to.mask()};
  case ResizeU: return {a & to.mask()};
  case Bitcast: return {a};
  default: return divide(op, flags, type, a, b);
  }
  // clang-format on
}

/// Rounds `value` to `type`. `isExact` says whether `value` is the real result.
ScalarResult roundTo(ScalarType type, double value, bool isExact) {
  uint64_t bits = fromDouble(type, value);
  isExact = isExact && std::isfinite(value) && toDouble(type, bits) == value;
  return {bits, isExact ? ScalarStatus::Exact : ScalarStatus::Rounded};
}

const llvm::fltSemantics &semanticsOf(ScalarType type) {
  // clang-format off
  switch (type.kind) {
  case ScalarKind::F16: return llvm::APFloat::IEEEhalf();
  case ScalarKind::BF16: return llvm::APFloat::BFloat();
  case ScalarKind::F32: return llvm::APFloat::IEEEsingle();
  default: return llvm::APFloat::IEEEdouble();
  }
  // clang-format on
}

ScalarResult resultOf(const llvm::APFloat &value, llvm::APFloat::opStatus status) {
  return {value.bitcastToAPInt().getZExtValue(), status == llvm::APFloat::opOK && value.isFinite()
                                                     ? ScalarStatus::Exact
                                                     : ScalarStatus::Rounded};
}

// These three go through APFloat, since going through double would round twice.

ScalarResult integerToFloat(bool isSigned, ScalarType from, ScalarType to, uint64_t bits) {
  llvm::APFloat value(semanticsOf(to));
  auto status = value.convertFromAPInt(llvm::APInt(from.width, bits), isSigned,
                                       llvm::RoundingMode::NearestTiesToEven);
  return resultOf(value, status);
}

ScalarResult narrow(llvm::RoundingMode mode, ScalarType to, double wide) {
  llvm::APFloat value(wide);
  bool losesInfo = false;
  auto status = value.convert(semanticsOf(to), mode, &losesInfo);
  return resultOf(value, status);
}

ScalarResult fuse(ScalarType type, uint64_t a, uint64_t b, uint64_t c) {
  auto read = [&](uint64_t bits) {
    return llvm::APFloat(semanticsOf(type), llvm::APInt(type.width, bits));
  };
  llvm::APFloat value = read(a);
  auto status = value.fusedMultiplyAdd(read(b), read(c), llvm::RoundingMode::NearestTiesToEven);
  return resultOf(value, status);
}

ScalarResult floatToInteger(bool isSigned, ScalarType to, double value) {
  double whole = std::trunc(value);
  double end = std::ldexp(1.0, to.width - (isSigned ? 1 : 0));
  if (!(whole < end && whole >= (isSigned ? -end : 0.0)))
    return {0, ScalarStatus::Poison};
  return {static_cast<uint64_t>(static_cast<Wide>(whole)) & to.mask()};
}

/// MLIR folds these with the C library at the type's own precision, so we do the same.
template <typename Float>
double applyLibraryFunction(ScalarOp op, Float x, Float y, Float z) {
  // clang-format off
  switch (op) {
  case Pow: return std::pow(x, y);
  case Atan2: return std::atan2(x, y);
  case Fma: return std::fma(x, y, z);
  case Rsqrt: return Float{1} / std::sqrt(x);
  case Cbrt: return std::cbrt(x);
  case Exp: return std::exp(x);
  case Exp2: return std::exp2(x);
  case ExpM1: return std::expm1(x);
  case Log: return std::log(x);
  case Log2: return std::log2(x);
  case Log10: return std::log10(x);
  case Log1p: return std::log1p(x);
  case Sin: return std::sin(x);
  case Cos: return std::cos(x);
  case Tan: return std::tan(x);
  case Asin: return std::asin(x);
  case Acos: return std::acos(x);
  case Atan: return std::atan(x);
  case Sinh: return std::sinh(x);
  case Cosh: return std::cosh(x);
  case Tanh: return std::tanh(x);
  case Asinh: return std::asinh(x);
  case Acosh: return std::acosh(x);
  case Atanh: return std::atanh(x);
  case Erf: return std::erf(x);
  case Erfc: return std::erfc(x);
  default: llvm_unreachable("not a library function");
  }
  // clang-format on
}

bool compareFloats(ScalarOp op, double x, double y) {
  bool isUnordered = std::isnan(x) || std::isnan(y);
  // clang-format off
  switch (op) {
  case OEq: return x == y;
  case OGt: return x > y;
  case OGe: return x >= y;
  case OLt: return x < y;
  case OLe: return x <= y;
  case ONe: return !isUnordered && x != y;
  case Ord: return !isUnordered;
  case UEq: return isUnordered || x == y;
  case UGt: return !(x <= y);
  case UGe: return !(x < y);
  case ULt: return !(x >= y);
  case ULe: return !(x > y);
  case UNe: return x != y;
  case Uno: return isUnordered;
  default: return op == TrueF;
  }
  // clang-format on
}

ScalarResult extremum(ScalarOp op, ScalarType type, uint64_t a, uint64_t b) {
  double x = toDouble(type, a);
  double y = toDouble(type, b);
  bool spreadsNan = op == MinimumF || op == MaximumF;
  if (std::isnan(x) || std::isnan(y))
    return {std::isnan(x) == spreadsNan ? a : b};
  bool isLess = x < y || (x == y && std::signbit(x));
  return {isLess == (op == MinimumF || op == MinNumF) ? a : b};
}

ScalarResult add(ScalarType type, double x, double y) {
  double sum = x + y;
  return roundTo(type, sum, sum - x == y && sum - y == x);
}

ScalarResult applyFloat(ScalarOp op, ScalarType type, ScalarType to, uint64_t a, uint64_t b,
                        uint64_t c) {
  double x = toDouble(type, a);
  double y = toDouble(type, b);
  uint64_t sign = uint64_t{1} << (type.width - 1);
  if (op >= FalseF && op <= TrueF)
    return {compareFloats(op, x, y)};
  // clang-format off
  switch (op) {
  case FloatToSigned: case FloatToUnsigned: return floatToInteger(op == FloatToSigned, to, x);
  case ResizeF: return roundTo(to, x, true);
  case NarrowDown: return narrow(llvm::RoundingMode::TowardNegative, to, x);
  case NarrowUp: return narrow(llvm::RoundingMode::TowardPositive, to, x);
  case NarrowTowardZero: return narrow(llvm::RoundingMode::TowardZero, to, x);
  case NarrowNearestAway: return narrow(llvm::RoundingMode::NearestTiesToAway, to, x);
  case AddF: return add(type, x, y);
  case SubF: return add(type, x, -y);
  case MulF: return roundTo(type, x * y, type.width < 64 || std::fma(x, y, -(x * y)) == 0);
  case DivF: return roundTo(type, x / y, std::fma(x / y, y, -x) == 0);
  case RemF: return roundTo(type, std::fmod(x, y), true);
  case MinimumF: case MaximumF: case MinNumF: case MaxNumF: return extremum(op, type, a, b);
  case CopySign: return {(a & ~sign) | (b & sign)};
  case NegF: return {a ^ sign};
  case AbsF: return {a & ~sign};
  case Ceil: return roundTo(type, std::ceil(x), true);
  case Floor: return roundTo(type, std::floor(x), true);
  case Round: return roundTo(type, std::round(x), true);
  case RoundEven: return roundTo(type, std::nearbyint(x), true);
  case Trunc: return roundTo(type, std::trunc(x), true);
  case Sqrt: return roundTo(type, std::sqrt(x), std::fma(std::sqrt(x), std::sqrt(x), -x) == 0);
  default: break;
  }
  // clang-format on
  if (op == Fma && type.width == 16)
    return fuse(type, a, b, c);
  double z = toDouble(type, c);
  double value = type.kind == ScalarKind::F64
                     ? applyLibraryFunction(op, x, y, z)
                     : applyLibraryFunction(op, float(x), float(y), float(z));
  bool isExact =
      op == Fma && std::fma(x, y, -(x * y)) == 0 && value - z == x * y && value - x * y == z;
  return roundTo(type, value, isExact);
}

/// Whether `flags` promise that there is no such float.
bool isRuledOut(Flags flags, ScalarType type, uint64_t bits) {
  double value = type.isFloat() ? toDouble(type, bits) : 0;
  return ((flags & kNoNans) && std::isnan(value)) || ((flags & kNoInfinities) && std::isinf(value));
}

/// An index is likely to become a subscript, and a float should stay finite in a sum.
uint64_t standInFor(ScalarType type, uint64_t hash) {
  if (type.kind == ScalarKind::Integer)
    return hash & type.mask();
  return fillLane(type.isFloat() ? Fill::Small : Fill::Tiny, type, hash);
}

} // namespace

ScalarResult applyScalar(ScalarOp op, Flags flags, ScalarType from, ScalarType to, uint64_t a,
                         uint64_t b, uint64_t c) {
  if (op == Unknown)
    return {standInFor(to, mix(a, b))};
  if (op <= Bitcast)
    return applyInteger(op, flags, from, to, a, b);
  if (op == SignedToFloat || op == UnsignedToFloat)
    return integerToFloat(op == SignedToFloat, from, to, a);
  ScalarResult result = applyFloat(op, from, to, a, b, c);
  bool isBinary = op >= AddF && op <= TrueF;
  if ((flags & (kNoNans | kNoInfinities)) &&
      (isRuledOut(flags, from, a) || (isBinary && isRuledOut(flags, from, b)) ||
       (op == Fma && isRuledOut(flags, from, c)) || isRuledOut(flags, to, result.bits)))
    result.status = ScalarStatus::Poison;
  return result;
}

} // namespace nestfuzz::kernel
