// Index arithmetic in a normal form: a constant plus multiples of atoms. It stands in for MLIR's
// simplifier, whose crashes are among the things that facts must foresee.
#pragma once

#include "mlir/IR/AffineExpr.h"
#include "mlir/IR/ValueRange.h"

#include <cmath>
#include <deque>
#include <map>
#include <optional>

namespace nestfuzz::cause {

/// A set of a program's loops and other ops with regions, a bit for each. In a large program they
/// share bits, which can only make a fact hold more often.
using Sites = uint64_t;
/// The program itself, which is around everything.
inline constexpr Sites kProgram = 1;

struct Range {
  double least = -INFINITY, most = INFINITY;
};

struct Sum {
  struct Term {
    unsigned atom;
    int64_t factor;
    auto operator<=>(const Term &) const = default;
  };
  int64_t constant = 0;
  /// By atom, and without zeros.
  llvm::SmallVector<Term, 2> terms;

  bool isConstant() const { return terms.empty(); }
  bool operator==(const Sum &) const = default;
  /// This plus `factor` times `other`.
  Sum plus(const Sum &other, int64_t factor = 1) const;
};

struct Atom {
  /// Null for an operation on `left` and `right`.
  mlir::Value value;
  mlir::AffineExprKind kind = mlir::AffineExprKind::SymbolId;
  Sum left, right;
  Range range;
  /// The loops in which it changes.
  Sites varies = 0;
  /// What is around the ops that define its unknowns.
  Sites home = 0;
  /// Its own and its operands'.
  unsigned divisions = 0;

  bool isProduct() const { return kind == mlir::AffineExprKind::Mul; }
  bool isRemainder() const { return kind == mlir::AffineExprKind::Mod; }
  bool isQuotient() const {
    return kind == mlir::AffineExprKind::FloorDiv || kind == mlir::AffineExprKind::CeilDiv;
  }
};

class Sums {
public:
  /// Says what `value` is, before its first use. Any other value is an unknown.
  void define(mlir::Value value, Sum sum) { byValue[value] = std::move(sum); }
  void defineUnknown(mlir::Value value, Range range, Sites varies, Sites home);

  Sum of(mlir::Value value);
  /// `operands` are `dimensions` dimensions and then the symbols.
  Sum of(mlir::AffineExpr expr, mlir::ValueRange operands, unsigned dimensions);

  Range rangeOf(const Sum &sum) const;
  Range rangeOf(mlir::Value value) const;
  Sites variationOf(const Sum &sum) const;
  Sites homeOf(const Sum &sum) const;
  unsigned divisionsOf(const Sum &sum) const;

  /// Equal operations are one atom.
  std::deque<Atom> atoms;

private:
  Sum combine(mlir::AffineExprKind kind, const Sum &left, const Sum &right);
  /// Reads `x - (x floordiv c) * c` as `x mod c`.
  Sum withRemainder(const Sum &sum);
  /// Nothing unless `divisor` is one atom, and a factor of each term.
  std::optional<Sum> exactQuotient(const Sum &dividend, const Sum &divisor) const;

  llvm::DenseMap<mlir::Value, Sum> byValue;
  std::map<llvm::SmallVector<int64_t, 8>, unsigned> byOperation;
};

} // namespace nestfuzz::cause
