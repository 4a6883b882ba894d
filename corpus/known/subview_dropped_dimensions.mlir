// SubViewOp::getDroppedDims ignores the subview's own strides, so it crashes or drops the wrong
// dimension.
// pipeline: builtin.module(func.func(expand-strided-metadata))
// expect: crash
// signature: expand-strided-metadata.crash-in-subviewop-getdroppeddims expand-strided-metadata.out-of-memory-in-applypatternsgreedily affine-fold-memref-alias-ops.crash-in-subviewop-getdroppeddims affine-fold-memref-alias-ops.out-of-memory-in-applypatternsgreedily fold-memref-alias-ops.crash-in-subviewop-getdroppeddims fold-memref-alias-ops.out-of-memory-in-applypatternsgreedily expand-strided-metadata.invalid-expected-result-type-with-stride-instead-of-in expand-strided-metadata.invalid-expected-result-type-with-size-dynamic-instead-of
// affects: 22
func.func @f(%arg0: index, %arg1: memref<1x1xi32>) {
  %subview = memref.subview %arg1[0, %arg0] [1, 1] [1, 2] : memref<1x1xi32> to memref<1xi32, strided<[2], offset: ?>>
  %0 = affine.load %subview[0] : memref<1xi32, strided<[2], offset: ?>>
  affine.store %0, %arg1[0, 0] : memref<1x1xi32>
  return
}
