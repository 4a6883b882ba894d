// Canonicalising a rank-reducing subview gives it another type than its users expect
// pipeline: builtin.module(func.func(canonicalize))
// expect: invalid-ir
// signature: canonicalize.invalid-affine-map-num-results-must-equal-memref-rank
// trigger: pass=canonicalize crash|invalid-ir strided-slice|dynamic-slice
// affects: 19 22
func.func @f(%arg0: i32, %arg1: memref<2x1xi32>) {
  %c1 = arith.constant 1 : index
  %subview = memref.subview %arg1[1, 0] [1, %c1] [1, %c1] : memref<2x1xi32> to memref<?xi32, strided<[?], offset: 1>>
  affine.store %arg0, %subview[0] : memref<?xi32, strided<[?], offset: 1>>
  return
}
