// Affine and semi-affine expressions, kept whole so that engines can reason about them exactly.
#pragma once

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SmallVector.h"

#include <cstdint>
#include <optional>

namespace nestfuzz::kernel {

/// Indexes `Function::valueTypes`.
using ValueId = uint32_t;

enum class AffineKind : uint8_t { Constant, Value, Add, Mul, Mod, FloorDiv, CeilDiv };

struct AffineNode {
  AffineKind kind;
  /// The constant, or the ValueId of an integer scalar, which is sign-extended.
  int64_t payload = 0;
};

/// An expression over the integers in postfix order: `%3 * 2 + 1` is
/// [Value 3, Constant 2, Mul, Constant 1, Add]. `Mod` is never negative, `FloorDiv` and `CeilDiv`
/// round down and up, and a divisor below 1 is undefined. A run in which a node leaves 64 bits
/// is discarded.
struct AffineExpr {
  llvm::SmallVector<AffineNode, 3> nodes;

  /// The number, if the expression is a literal constant.
  std::optional<int64_t> asConstant() const {
    bool isLiteral = nodes.size() == 1 && nodes[0].kind == AffineKind::Constant;
    return isLiteral ? std::optional(nodes[0].payload) : std::nullopt;
  }

  static AffineExpr constant(int64_t value) { return {{{AffineKind::Constant, value}}}; }
  static AffineExpr value(ValueId id) { return {{{AffineKind::Value, id}}}; }
  static AffineExpr binary(AffineKind kind, AffineExpr lhs, const AffineExpr &rhs) {
    lhs.nodes.append(rhs.nodes);
    lhs.nodes.push_back({kind});
    return lhs;
  }
};

enum class AffineFault : uint8_t { None, BadDivisor, Overflow };

/// Applies a binary node in place: `lhs = lhs <kind> rhs`.
inline AffineFault applyAffine(AffineKind kind, int64_t &lhs, int64_t rhs) {
  if (kind == AffineKind::Add)
    return __builtin_add_overflow(lhs, rhs, &lhs) ? AffineFault::Overflow : AffineFault::None;
  if (kind == AffineKind::Mul)
    return __builtin_mul_overflow(lhs, rhs, &lhs) ? AffineFault::Overflow : AffineFault::None;
  if (rhs < 1)
    return AffineFault::BadDivisor;
  int64_t quotient = lhs / rhs;
  int64_t remainder = lhs % rhs;
  if (kind == AffineKind::Mod)
    lhs = remainder < 0 ? remainder + rhs : remainder;
  else if (kind == AffineKind::FloorDiv)
    lhs = quotient - (remainder < 0 ? 1 : 0);
  else
    lhs = quotient + (remainder > 0 ? 1 : 0);
  return AffineFault::None;
}

/// The value of `expr`, or nothing if it divides by less than 1 or overflows.
std::optional<int64_t> evaluate(const AffineExpr &expr,
                                llvm::function_ref<int64_t(ValueId)> valueOf);

} // namespace nestfuzz::kernel
