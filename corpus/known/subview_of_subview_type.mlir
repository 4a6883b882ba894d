// Folding a subview of a subview keeps a result type that no longer fits.
// pipeline: builtin.module(func.func(fold-memref-alias-ops))
// expect: invalid-ir
// signature: fold-memref-alias-ops.invalid-expected-result-type-to-be-or-rank-reduced
// affects: 22
func.func @f(%arg0: memref<1xi32, 1>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %subview = memref.subview %arg0[0] [1] [%c1] : memref<1xi32, 1> to memref<1xi32, strided<[?]>, 1>
  %subview_0 = memref.subview %subview[%c0] [1] [1] : memref<1xi32, strided<[?]>, 1> to memref<1xi32, strided<[?], offset: ?>, 1>
  %0 = affine.load %subview_0[0] : memref<1xi32, strided<[?], offset: ?>, 1>
  affine.store %0, %arg0[0] : memref<1xi32, 1>
  return
}
