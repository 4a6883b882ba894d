// `SubViewOp::getDroppedDims` ignores the subview's own strides, so it crashes or drops the wrong
// dimension
// pipeline: builtin.module(func.func(expand-strided-metadata))
// expect: crash
// signature: expand-strided-metadata.crash-in-subviewop-getdroppeddims
// trigger: pass=fold-memref-alias-ops,affine-fold-memref-alias-ops,expand-strided-metadata crash|invalid-ir|blow-up strided-slice|dynamic-slice
// trigger: pass=folders crash|blow-up strided-slice dynamic-slice unit-dimension=memref.subview
// trigger: pass=fold-memref-alias-ops,affine-fold-memref-alias-ops,expand-strided-metadata wrong-code strided-slice unit-dimension=memref.subview
// affects: 20 21 22
func.func @f(%arg0: index, %arg1: memref<1x1xi32>) {
  %subview = memref.subview %arg1[0, %arg0] [1, 1] [1, 2] : memref<1x1xi32> to memref<1xi32, strided<[2], offset: ?>>
  %0 = affine.load %subview[0] : memref<1xi32, strided<[2], offset: ?>>
  affine.store %0, %arg1[0, 0] : memref<1x1xi32>
  return
}
