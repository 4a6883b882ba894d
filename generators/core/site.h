// A place in a function at which the grammar writes code.
#pragma once

#include "generators/core/policy.h"
#include "generators/core/scope.h"
#include "generators/core/snippet.h"

#include "mlir/IR/Builders.h"

namespace nestfuzz::generators {

struct BoundMap {
  mlir::AffineMap map;
  llvm::SmallVector<mlir::Value, 4> operands;
};

class Site {
public:
  /// Writes before `point`, which must come after the constants that lead its function.
  Site(mlir::Operation *point, const Policy &policy, FeatureSet features, Rng &rng, int64_t extent);

  bool has(Feature feature) const { return features[static_cast<size_t>(feature)]; }
  /// Whether to use `feature` this time: with `chance`, more for a weight above 1, never if off.
  bool tries(Feature feature, double chance) {
    bool isUsed = has(feature) && rng.chance(chance * std::max(1.0, policy.weight(feature)));
    if (isUsed)
      noteUse(feature);
    return isUsed;
  }
  void noteUse(Feature feature) { used.set(static_cast<size_t>(feature)); }

  /// Whether computed and loaded values may be uninitialised or poison, and so must decide nothing.
  bool hasUnsafeData() const {
    return has(Feature::Uninitialised) || has(Feature::IntegerFlags) || has(Feature::FloatCasts) ||
           has(Feature::FastMath);
  }

  /// Builds an op here and learns it.
  template <typename Op, typename... Arguments>
  Op make(Arguments &&...arguments) {
    Op op = open<Op>(std::forward<Arguments>(arguments)...);
    scope.learn(op);
    return op;
  }
  mlir::Operation *make(const mlir::OperationState &state);
  /// The same for the one op of a snippet.
  mlir::Operation *write(llvm::StringRef format, llvm::ArrayRef<Piece> pieces = {});
  mlir::Value compute(llvm::StringRef format, llvm::ArrayRef<Piece> pieces = {}) {
    return write(format, pieces)->getResult(0);
  }
  mlir::Operation *open(llvm::StringRef format, llvm::ArrayRef<Piece> pieces = {});
  /// Builds an op whose regions are still to be filled; pass it to `close` then.
  template <typename Op, typename... Arguments>
  Op open(Arguments &&...arguments) {
    --opsLeft;
    return builder.create<Op>(location, std::forward<Arguments>(arguments)...);
  }
  void close(mlir::Operation *op);

  /// Runs `fill` at the end of `block`, which gets an empty yield if it has none.
  void within(mlir::Block *block, llvm::function_ref<void()> fill);
  /// Runs `define` in the function's own block, just before the op that holds this place.
  mlir::Value atTop(llvm::function_ref<mlir::Value()> define);

  /// A constant at the start of the function.
  mlir::Value constant(mlir::TypedAttr value);
  mlir::Value constant(mlir::Type type, int64_t value);
  mlir::Value index(int64_t value) { return constant(builder.getIndexType(), value); }
  mlir::AffineExpr formula(int64_t value) { return builder.getAffineConstantExpr(value); }
  /// The function's type follows only in `updateSignature`.
  mlir::Value addArgument(mlir::Type type);
  void updateSignature();

  /// `formulas` as a map. A `loose` one may repeat operands and take symbols as dimensions.
  BoundMap bind(llvm::ArrayRef<mlir::AffineExpr> formulas, bool loose = false);
  /// The value of `formula`, by an `affine.apply` unless it is a constant or a value already.
  mlir::Value materialize(mlir::AffineExpr formula);

  mlir::Block *block() const { return builder.getInsertionBlock(); }
  unsigned depth() const { return scope.loops.size(); }
  /// The extent that most loops and buffers share, so that they fit each other.
  int64_t extent() const { return scope.usualExtent; }

  const Policy &policy;
  /// Those that are on, and those of them that have been drawn on.
  FeatureSet features, used;
  Rng &rng;
  mlir::OpBuilder builder;
  mlir::Location location;
  mlir::Operation *function;
  Scope scope;

  /// The element type of most buffers.
  mlir::Type element;
  /// Only simple statements are added once this is spent.
  int opsLeft = 0;
  int divisionsLeft;
  /// Buffers that were just viewed, copied or waited for, and that accesses therefore prefer.
  Roots hot = 0;
  /// Results that should reach memory or the caller, lest a miscompile go unseen.
  llvm::SmallVector<mlir::Value, 4> loose;
  /// Heap buffers that this edit made and may free.
  llvm::SmallVector<mlir::Value, 4> owned;
  /// Buffers with a device copy, and the block that mapped each.
  llvm::SmallVector<std::pair<mlir::Value, mlir::Block *>, 2> mapped;
  /// Tags with no transfer pending.
  llvm::SmallVector<mlir::Value, 2> spareTags;
  /// The enclosing loops need all that is outside them to stay as it is: neither freed nor ended.
  bool holdsOuter = false;
};

/// One of the `items` for which `weightOf` is positive, in proportion to it; null if none.
template <typename Items, typename WeightOf>
auto pickWeighted(Rng &rng, Items &items, WeightOf weightOf) -> decltype(&*std::begin(items)) {
  decltype(&*std::begin(items)) chosen = nullptr;
  double total = 0;
  for (auto &item : items) {
    double weight = weightOf(item);
    total += weight;
    if (weight > 0 && rng.fraction() * total < weight)
      chosen = &item;
  }
  return chosen;
}

} // namespace nestfuzz::generators
