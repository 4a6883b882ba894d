// What is known at a point of a function. The facts are read off the IR, so they are the same
// whether an op was just built or came from a file.
#pragma once

#include "generators/core/pending.h"
#include "generators/core/range.h"

#include "mlir/IR/AffineMap.h"
#include "mlir/IR/BuiltinTypes.h"

namespace nestfuzz::generators {

using Exprs = llvm::SmallVector<mlir::AffineExpr, 3>;

/// Where affine ops accept an index: anywhere, as a dimension only, or nowhere.
enum class Role : uint8_t { Symbol, Dimension, Plain };

struct Index {
  mlir::Value value;
  Range range;
  Role role;
  /// The loops around its definition; an induction variable counts its own.
  unsigned depth;
};

struct Buffer {
  mlir::TypedValue<mlir::MemRefType> value;
  Roots roots;
  llvm::SmallVector<Range, 3> sizes;
  /// The parallel loops around its allocation.
  unsigned parallelDepth;
  /// It is forgotten when this block ends.
  mlir::Block *block;

  mlir::MemRefType type() const { return value.getType(); }
  mlir::Type element() const { return type().getElementType(); }
  /// The sizes that it has at least, and their product.
  llvm::SmallVector<int64_t, 3> extents() const;
  int64_t cells() const;
  /// Static and row-major.
  bool isDense() const { return type().hasStaticShape() && type().getLayout().isIdentity(); }
  bool isStrided() const;
};

struct Loop {
  mlir::Value variable;
  /// At most.
  int64_t trips;
};

/// The part of a shared buffer that one iteration of a parallel loop owns.
struct Share {
  mlir::Value buffer;
  Roots roots;
  /// The subscripts that all accesses must use; null where any will do.
  Exprs pins;
  unsigned parallelDepth;
};

/// An affine load or store, of a scalar or a vector.
struct AffineAccess {
  mlir::OpOperand *memref;
  mlir::AffineMap map;
  mlir::ValueRange operands;
  bool writes;

  static std::optional<AffineAccess> of(mlir::Operation *op);
};

/// The types that the grammar computes with, besides i1 and index.
bool isElementType(mlir::Type type);

/// Expressions here are *formulas*: a dimension or symbol stands for one value throughout the
/// function, so they can be combined freely and bound to a map's operands last.
class Scope {
public:
  /// `usualExtent` is assumed of dynamic arguments and of loops without a known bound.
  explicit Scope(int64_t usualExtent) : usualExtent(usualExtent) {}

  /// Learns all that precedes `op` in its function.
  void advanceTo(mlir::Operation *op);
  void enter(mlir::Block *block);
  void leave(mlir::Block *block);
  /// Learns the results and effects of `op`, but not of the ops in it.
  void learn(mlir::Operation *op);
  void learnArgument(mlir::BlockArgument argument);
  /// No longer offers any buffer that may overlap `roots`.
  void forget(Roots roots);

  const Index *findIndex(mlir::Value value) const;
  Buffer *findBuffer(mlir::Value value);
  bool isVisible(mlir::Value value) const;
  Range rangeOf(mlir::Value value) const;
  Range rangeOf(mlir::AffineExpr formula) const;
  /// The values that a loop takes, given the formulas of its bounds.
  Range rangeOfLoop(llvm::ArrayRef<mlir::AffineExpr> lower, llvm::ArrayRef<mlir::AffineExpr> upper,
                    int64_t step) const;

  /// `value` must be an index.
  mlir::AffineExpr formulaOf(mlir::Value value);
  /// A null operand counts as 0.
  Exprs formulasOf(mlir::AffineMap map, mlir::ValueRange operands);
  mlir::Value valueOf(mlir::AffineExpr leaf) const;

  /// Whether `use` is free of races and reads nothing unwritten, if it keeps to `pinsOf` and waits
  /// for the transfers of `follows`.
  bool allows(const Buffer &buffer, Use use, std::optional<Engine> follows = {}) const;
  /// Empty if all of `buffer` may be used.
  llvm::ArrayRef<mlir::AffineExpr> pinsOf(const Buffer &buffer) const;
  /// How often this point runs, at most.
  int64_t iterations() const;

  const int64_t usualExtent;
  llvm::SmallVector<Index, 16> indices;
  /// Scalars, vectors and tokens.
  llvm::SmallVector<mlir::Value, 32> values;
  llvm::SmallVector<Buffer, 8> buffers;
  /// Outermost first.
  llvm::SmallVector<Loop, 4> loops;
  llvm::SmallVector<Share, 2> shares;
  unsigned parallelDepth = 0;
  Pending pending;
  /// Earlier affine accesses, visible or not.
  llvm::SmallVector<mlir::Operation *, 16> accesses;

private:
  struct Guard {
    mlir::Value value;
    Range range;
    mlir::Block *block;
  };

  void pass(mlir::Operation *op);
  void learnValue(mlir::Value value);
  void learnBuffer(mlir::TypedValue<mlir::MemRefType> value);
  void learnLoop(mlir::Value variable, Range range, int64_t step);
  void learnGuards(mlir::Block *block);
  void learnShares(mlir::Operation *parallel);
  Range deriveRange(mlir::Operation *op);
  Range deriveSize(mlir::Value memref, unsigned dimension);
  Roots deriveRoots(mlir::Value memref);
  Roots newRoot() { return Roots{1} << (numRoots++ % 64); }
  const Share *shareOf(const Buffer &buffer) const;

  llvm::SmallVector<mlir::Value, 16> variables;
  llvm::SmallVector<Guard, 2> guards;
  llvm::SmallVector<std::pair<mlir::Attribute, Roots>, 2> globals;
  unsigned numRoots = 0;
  Roots unwritten = 0;
  Roots readOnly = 0;
};

} // namespace nestfuzz::generators
