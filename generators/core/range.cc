#include "generators/core/range.h"

#include "llvm/Support/MathExtras.h"

namespace nestfuzz::generators {
namespace {

using mlir::AffineExprKind;

bool isFar(int64_t value) { return std::abs(value) >= Range::kFar; }

/// For an `operation` that is monotonic in each operand.
template <typename Operation>
Range overCorners(Range a, Range b, Operation operation) {
  auto [low, high] = std::minmax({operation(a.low, b.low), operation(a.low, b.high),
                                  operation(a.high, b.low), operation(a.high, b.high)});
  return Range::of(low, high);
}

Range divide(AffineExprKind kind, Range a, Range b) {
  // A divisor below 1 is undefined, so it need not be covered.
  b = greatest(b, Range::point(1));
  if (kind == AffineExprKind::Mod) {
    if (Range{0, b.low - 1}.contains(a))
      return a;
    return {0, isFar(b.high) ? b.high : b.high - 1};
  }
  return overCorners(a, b, [&](int64_t x, int64_t y) -> int64_t {
    if (isFar(x))
      return x;
    return kind == AffineExprKind::FloorDiv ? llvm::divideFloorSigned(x, y)
                                            : llvm::divideCeilSigned(x, y);
  });
}

} // namespace

Range operator+(Range a, Range b) {
  return Range::of(isFar(a.low) || isFar(b.low) ? -Range::kFar : a.low + b.low,
                   isFar(a.high) || isFar(b.high) ? Range::kFar : a.high + b.high);
}

Range operator*(Range a, Range b) { return overCorners(a, b, std::multiplies<>()); }

Range least(Range a, Range b) { return {std::min(a.low, b.low), std::min(a.high, b.high)}; }

Range greatest(Range a, Range b) { return {std::max(a.low, b.low), std::max(a.high, b.high)}; }

Range rangeOf(mlir::AffineExpr expr, llvm::function_ref<Range(mlir::AffineExpr)> rangeOfLeaf) {
  if (auto constant = llvm::dyn_cast<mlir::AffineConstantExpr>(expr))
    return Range::point(constant.getValue());
  auto binary = llvm::dyn_cast<mlir::AffineBinaryOpExpr>(expr);
  if (!binary)
    return rangeOfLeaf(expr);
  Range a = rangeOf(binary.getLHS(), rangeOfLeaf), b = rangeOf(binary.getRHS(), rangeOfLeaf);
  if (expr.getKind() == AffineExprKind::Add)
    return a + b;
  return expr.getKind() == AffineExprKind::Mul ? a * b : divide(expr.getKind(), a, b);
}

unsigned countDivisions(mlir::AffineExpr expr) {
  auto binary = llvm::dyn_cast<mlir::AffineBinaryOpExpr>(expr);
  if (!binary)
    return 0;
  bool divides = expr.getKind() != AffineExprKind::Add && expr.getKind() != AffineExprKind::Mul;
  return divides + countDivisions(binary.getLHS()) + countDivisions(binary.getRHS());
}

} // namespace nestfuzz::generators
