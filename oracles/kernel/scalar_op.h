// Operations on single lanes, and their one concrete definition.
#pragma once

#include "oracles/kernel/opcode.h"
#include "oracles/kernel/types.h"

#include <cstdint>

namespace nestfuzz::kernel {

// clang-format off
enum class ScalarOp : uint8_t {
  // Integers, two operands. Shifting by the width or more gives poison.
  Add, Sub, Mul, And, Or, Xor, Shl, ShrS, ShrU, MinS, MinU, MaxS, MaxU, MulHighS, MulHighU,
  // Undefined for a zero divisor; the signed quotients also when they overflow.
  DivS, CeilDivS, FloorDivS, DivU, CeilDivU, RemS, RemU,
  // Integer comparisons, in the order of arith.cmpi's predicates.
  Eq, Ne, LtS, LeS, GtS, GeS, LtU, LeU, GtU, GeU,
  // Some function of two integers, with a result of any type. A run uses a hash in its place, and a
  // proof holds for every function.
  Unknown,
  // Integers, one operand. The resizes extend or truncate to the result's width.
  AbsI, CountLeadingZeros, CountTrailingZeros, CountOnes, ResizeS, ResizeU, Bitcast,
  // Conversions. A float outside the integer's range gives poison.
  SignedToFloat, UnsignedToFloat, FloatToSigned, FloatToUnsigned, ResizeF,
  // As ResizeF, which rounds to nearest even, in the order of arith's other rounding modes.
  NarrowDown, NarrowUp, NarrowTowardZero, NarrowNearestAway,
  // Floats, two operands (Fma has three).
  AddF, SubF, MulF, DivF, RemF, MinimumF, MaximumF, MinNumF, MaxNumF, CopySign, Pow, Atan2, Fma,
  // Float comparisons, in the order of arith.cmpf's predicates.
  FalseF, OEq, OGt, OGe, OLt, OLe, ONe, Ord, UEq, UGt, UGe, ULt, ULe, UNe, Uno, TrueF,
  // Floats, one operand.
  NegF, AbsF, Ceil, Floor, Round, RoundEven, Trunc, Sqrt, Rsqrt, Cbrt, Exp, Exp2, ExpM1, Log, Log2,
  Log10, Log1p, Sin, Cos, Tan, Asin, Acos, Atan, Sinh, Cosh, Tanh, Asinh, Acosh, Atanh, Erf, Erfc,
};
// clang-format on

inline bool isDivision(ScalarOp op) { return op >= ScalarOp::DivS && op <= ScalarOp::RemU; }

enum class ScalarStatus : uint8_t {
  Exact,
  /// A float operation whose result is not the real number: it rounded, or is not finite.
  Rounded,
  Poison,
  Undefined,
};

struct ScalarResult {
  uint64_t bits;
  ScalarStatus status = ScalarStatus::Exact;
};

/// Applies `op` to lanes of type `from`, giving a lane of type `to`. `flags` are the
/// instruction's. Operands that `op` does not take are ignored.
ScalarResult applyScalar(ScalarOp op, Flags flags, ScalarType from, ScalarType to, uint64_t a,
                         uint64_t b = 0, uint64_t c = 0);

} // namespace nestfuzz::kernel
