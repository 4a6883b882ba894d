// Small transformations, each in a wrong version and in a correct one.
#pragma once

#include "llvm/ADT/ArrayRef.h"

namespace mlir {
class Operation;
} // namespace mlir

namespace nestfuzz::evidence {

struct Rewrite {
  /// Says what the wrong version does.
  const char *name;
  /// Called on each op, innermost first. It may erase that op and no other.
  void (*apply)(mlir::Operation *op, bool isWrong);
  /// Whose programs it is tried on.
  const char *target = "licm";
};

llvm::ArrayRef<Rewrite> loopRewrites();
llvm::ArrayRef<Rewrite> memoryRewrites();
llvm::ArrayRef<Rewrite> taskRewrites();
llvm::ArrayRef<Rewrite> transferRewrites();

/// Makes a `Rewrite` of a function that has several flaws to choose from, or `None`.
template <auto rewrite, auto flaw>
void withFlaw(mlir::Operation *op, bool isWrong) {
  rewrite(op, isWrong ? flaw : decltype(flaw)::None);
}

} // namespace nestfuzz::evidence
