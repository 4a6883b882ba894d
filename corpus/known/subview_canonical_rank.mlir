// Canonicalising a rank-reducing subview gives it another type than its users expect.
// pipeline: builtin.module(func.func(canonicalize))
// expect: invalid-ir
// signature: canonicalize.invalid-affine-map-num-results-must-equal-memref-rank canonicalize.invalid-operand-type-and-result-type-are-cast-incompatible canonicalize.crash-in-extractstridedmetadataop-fold canonicalize.invalid-incorrect-number-of-indices-for-load-expected-but canonicalize.invalid-store-index-operand-count-not-equal-to-memref
// affects: 22
func.func @f(%arg0: memref<1x2xi32>) {
  %c1 = arith.constant 1 : index
  %subview = memref.subview %arg0[0, %c1] [1, 1] [1, %c1] : memref<1x2xi32> to memref<1xi32, strided<[?], offset: ?>>
  %0 = affine.load %subview[0] : memref<1xi32, strided<[?], offset: ?>>
  affine.store %0, %arg0[0, 0] : memref<1x2xi32>
  return
}
