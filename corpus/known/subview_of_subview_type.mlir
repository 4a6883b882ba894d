// Folding a subview of a subview keeps a result type that no longer fits
// pipeline: builtin.module(func.func(fold-memref-alias-ops))
// expect: invalid-ir
// signature: fold-memref-alias-ops.invalid-expected-result-type-to-be-or-rank-reduced
// trigger: pass=fold-memref-alias-ops invalid-ir may-feed=memref.subview>memref.subview
// affects: 16 19 20 21 22
func.func @f(%arg0: memref<1xi32>) {
  %c0 = arith.constant 0 : index
  %subview = memref.subview %arg0[0] [1] [1] : memref<1xi32> to memref<1xi32, strided<[1]>>
  %subview_0 = memref.subview %subview[%c0] [1] [1] : memref<1xi32, strided<[1]>> to memref<1xi32, strided<[1], offset: ?>>
  %0 = affine.vector_load %subview_0[0] : memref<1xi32, strided<[1], offset: ?>>, vector<1xi32>
  affine.vector_store %0, %arg0[0] : memref<1xi32>, vector<1xi32>
  return
}
