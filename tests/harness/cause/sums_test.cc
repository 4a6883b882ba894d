// The normal form of index arithmetic keeps an expression's value.
#include "harness/cause/facts/sums.h"

#include "generators/core/rng.h"
#include "tests/samples.h"

#include "mlir/IR/Builders.h"

#include "llvm/ADT/Sequence.h"
#include "llvm/Support/ScopedPrinter.h"

#include <gtest/gtest.h>

namespace nestfuzz::cause {
namespace {

using Kind = mlir::AffineExprKind;
using Point = std::array<int64_t, 2>;

constexpr std::array<Range, 2> kRanges = {{{-4, 6}, {1, 4}}};

/// Nothing if an operand has no value, or a divisor is not positive.
std::optional<int64_t> apply(Kind kind, std::optional<int64_t> left, std::optional<int64_t> right) {
  if (!left || !right || (kind > Kind::Mul && *right < 1))
    return std::nullopt;
  if (kind <= Kind::Mul)
    return kind == Kind::Add ? *left + *right : *left * *right;
  if (kind == Kind::Mod)
    return llvm::mod(*left, *right);
  return kind == Kind::FloorDiv ? llvm::divideFloorSigned(*left, *right)
                                : llvm::divideCeilSigned(*left, *right);
}

std::optional<int64_t> valueOf(mlir::AffineExpr expr, Point point) {
  if (auto constant = llvm::dyn_cast<mlir::AffineConstantExpr>(expr))
    return constant.getValue();
  if (auto symbol = llvm::dyn_cast<mlir::AffineSymbolExpr>(expr))
    return point[symbol.getPosition()];
  auto binary = llvm::cast<mlir::AffineBinaryOpExpr>(expr);
  return apply(expr.getKind(), valueOf(binary.getLHS(), point), valueOf(binary.getRHS(), point));
}

/// The first atoms are the symbols.
std::optional<int64_t> valueOf(const Sums &sums, const Sum &sum, Point point) {
  std::optional<int64_t> total = sum.constant;
  for (auto [index, factor] : sum.terms) {
    const Atom &atom = sums.atoms[index];
    std::optional<int64_t> value = atom.value ? point[index]
                                              : apply(atom.kind, valueOf(sums, atom.left, point),
                                                      valueOf(sums, atom.right, point));
    total = apply(Kind::Add, total, apply(Kind::Mul, value, factor));
  }
  return total;
}

/// Its parts come from a small pool, so that they often cancel.
mlir::AffineExpr drawExpression(generators::Rng &rng, mlir::Builder builder) {
  std::vector<mlir::AffineExpr> pool = {builder.getAffineSymbolExpr(0),
                                        builder.getAffineSymbolExpr(1),
                                        builder.getAffineConstantExpr(rng.between(-3, 4))};
  for (int64_t steps = rng.between(1, 3); steps > 0; --steps) {
    mlir::AffineExpr left = rng.pick(pool), right = rng.pick(pool);
    int64_t divisor = rng.between(2, 3);
    // In this order MLIR does not see a remainder.
    pool.push_back(rng.chance(0.2)
                       ? left.floorDiv(divisor) * rng.between(-3, -2) + right
                       : getAffineBinaryOpExpr(rng.pick({Kind::Add, Kind::Mul, Kind::Mod,
                                                         Kind::FloorDiv, Kind::CeilDiv}),
                                               left, right));
  }
  return pool.back();
}

TEST(Sums, HaveTheValueOfTheirExpressionWithinTheirRange) {
  mlir::MLIRContext context;
  mlir::Builder builder(&context);
  mlir::Block block;
  for (size_t count = 0; count < kRanges.size(); ++count)
    block.addArgument(builder.getIndexType(), builder.getUnknownLoc());
  generators::Rng rng(1);
  unsigned compared = 0;
  for (unsigned round = 0; round < samples(5000); ++round) {
    Sums sums;
    for (auto [symbol, range] : llvm::zip(block.getArguments(), kRanges))
      sums.defineUnknown(symbol, range, 0, 0);
    mlir::AffineExpr expr = drawExpression(rng, builder);
    Sum sum = sums.of(expr, block.getArguments(), 0);
    Range range = sums.rangeOf(sum);
    for (int64_t first : llvm::seq_inclusive<int64_t>(kRanges[0].least, kRanges[0].most))
      for (int64_t second : llvm::seq_inclusive<int64_t>(kRanges[1].least, kRanges[1].most))
        if (std::optional<int64_t> value = valueOf(expr, {first, second})) {
          ++compared;
          ASSERT_TRUE(valueOf(sums, sum, {first, second}) == value && !(*value < range.least) &&
                      !(*value > range.most))
              << llvm::to_string(expr) << " at " << first << ", " << second;
        }
  }
  EXPECT_GT(compared, 100'000U);
}

} // namespace
} // namespace nestfuzz::cause
