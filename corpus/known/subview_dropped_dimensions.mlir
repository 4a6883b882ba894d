// SubViewOp::getDroppedDims crashes on a rank-reducing subview with strides.
// pipeline: builtin.module(func.func(expand-strided-metadata))
// expect: crash
// signature: expand-strided-metadata.crash-in-subviewop-getdroppeddims affine-fold-memref-alias-ops.out-of-memory-in-applypatternsgreedily fold-memref-alias-ops.crash-in-subviewop-getdroppeddims
// affects: 22
func.func @f(%arg0: index, %arg1: memref<5x1xf32>, %arg2: f32) {
  %c0 = arith.constant 0 : index
  %c0_0 = arith.constant 0 : index
  %0 = arith.minsi %arg0, %arg0 : index
  %1 = arith.minsi %arg0, %arg0 : index
  %subview = memref.subview %arg1[1, %arg0] [1, 1] [1, 2] : memref<5x1xf32> to memref<1xf32, strided<[2], offset: ?>>
  %2 = affine.load %subview[0] : memref<1xf32, strided<[2], offset: ?>>
  affine.store %2, %arg1[0, 0] : memref<5x1xf32>
  return
}
