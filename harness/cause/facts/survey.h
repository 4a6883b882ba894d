// What one walk over a program learns, for the facts to share.
#pragma once

#include "harness/cause/facts/sums.h"

#include "mlir/IR/Operation.h"

namespace nestfuzz::cause {

struct Placed {
  mlir::Operation *op;
  /// What is around it, `kProgram` included.
  Sites around;
  /// Its own bit, if it has regions.
  Sites site = 0;
};

/// An `affine.for`, an `scf.for` or one dimension of an `affine.parallel`.
struct Loop : Placed {
  mlir::Value variable;
  llvm::SmallVector<Sum, 1> lower, upper;
  /// 0 if it is not constant.
  int64_t step = 0;
  /// Of the upper bound less the lower.
  Range span;
  /// The loops in which an operand of its bounds changes, even one that they ignore.
  Sites boundsVary = 0;
  bool isAffineFor = false;

  Sites here() const { return site | kProgram; }
  bool hasSeveralSides() const { return lower.size() + upper.size() > 2; }
};

/// One memref operand of an op, which for a view neither reads nor writes. A call also has one for
/// all globals.
struct Access : Placed {
  mlir::Value memref;
  /// The buffers that it may reach, a bit for each.
  uint64_t buffers = 0;
  bool reads = false, writes = false;
  /// Whether it is an affine load or store. The fields below are set only then.
  bool isAffine = false;
  mlir::Type valueType;
  llvm::SmallVector<Sum, 2> subscripts;
  /// The loops in which an operand of its subscripts changes.
  Sites varies = 0;

  bool touches() const { return reads || writes; }
  bool mayMeet(const Access &other) const { return (buffers & other.buffers) != 0; }
};

/// One result of an affine map, or one constraint of a set.
struct Formula : Placed {
  mlir::AffineExpr expr;
  Sum sum;
};

/// The least and the greatest subscript of each dimension.
using Box = llvm::SmallVector<std::pair<Sum, Sum>, 2>;

class Survey {
public:
  Survey() = default;
  /// `program` is verified.
  explicit Survey(mlir::Operation *program);

  /// The loops in which `value` changes.
  Sites variationOf(mlir::Value value) const { return variation.lookup(value); }
  Sites variationOf(mlir::ValueRange values) const;
  /// What is around the definition of a memref.
  Sites homeOf(mlir::Value memref) const { return homes.lookup(memref); }
  /// The loop whose variable `term` is a multiple of, or null.
  const Loop *loopOf(Sum::Term term) const;
  /// The cells that an affine access touches while the loops and branches of `within` run once, if
  /// they plainly fill a box.
  std::optional<Box> boxOf(const Access &access, Sites within) const;

  /// All are in pre-order.
  std::vector<Placed> ops;
  std::vector<Loop> loops;
  std::vector<Access> accesses;
  std::vector<Formula> formulas;
  /// The ops without regions that have an effect, other than affine loads and stores.
  std::vector<Placed> otherEffects;
  Sums sums;
  Sites loopSites = 0, elseSites = 0;
  /// At the top of a function, the ops from an affine load or store up to the next `affine.for`
  /// count as a site too, since passes treat them as they treat a loop.
  Sites stretchSites = 0;

private:
  void visit(mlir::Operation *op, Sites around);
  void noteResults(const Placed &placed);
  void noteArguments(const Placed &placed, mlir::Block &block);
  void noteLoops(const Placed &placed);
  void addLoop(Loop loop);
  void noteAccesses(const Placed &placed);
  llvm::SmallVector<Sum, 2> noteFormulas(const Placed &placed,
                                         llvm::ArrayRef<mlir::AffineExpr> exprs,
                                         mlir::ValueRange operands, unsigned dimensions);
  llvm::SmallVector<Sum, 2> noteMap(const Placed &placed, mlir::AffineMap map,
                                    mlir::ValueRange operands);
  Sites nextSite();
  uint64_t nextBuffer();

  llvm::DenseMap<mlir::Value, Sites> variation, homes;
  llvm::DenseMap<mlir::Value, uint64_t> buffersOf;
  unsigned siteCount = 0, bufferCount = 0;
};

/// Whether `op` has one of the comma-separated `names`. One that ends in `*` is a prefix.
bool isNamed(mlir::Operation *op, llvm::StringRef names);

} // namespace nestfuzz::cause
