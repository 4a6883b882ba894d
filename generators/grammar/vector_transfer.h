// Vector transfers with masks, permutations and broadcasts, on memrefs and on tensors.
#pragma once

#include "generators/grammar/grammar.h"

namespace nestfuzz::generators {

mlir::Value drawMask(Site &site, llvm::ArrayRef<int64_t> shape);

/// A read or a write of a vector, at a place in a buffer, by a map with broadcasts for a read.
struct VectorTransfer {
  /// In some memref.
  VectorTransfer(Site &site, Use use, llvm::ArrayRef<int64_t> shape);
  VectorTransfer(Site &site, Use use, llvm::ArrayRef<int64_t> shape, mlir::Value tensor);

  /// A read if `value` is null. A write gives the new tensor, or null in a memref.
  mlir::Value emit(mlir::Value value = nullptr) const;
  /// Sometimes changes the mask, or drops it.
  void varyMask();

  Site &site;
  mlir::VectorType type;
  mlir::Value base, mask;
  llvm::SmallVector<mlir::Value, 3> indices;
  llvm::SmallVector<llvm::StringRef, 3> inBounds;
  mlir::AffineMap map;

private:
  /// Draws the map and the mask. Gives, for each dimension, how many places it may start at.
  Shape drawLayout(Use use, Shape extents);
};

} // namespace nestfuzz::generators
