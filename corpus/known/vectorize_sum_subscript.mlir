// The two-dimensional vectoriser makes an invalid transfer of a subscript that sums both induction
// variables
// pipeline: builtin.module(func.func(affine-super-vectorize{virtual-vector-size=1,1}))
// expect: invalid-ir
// signature: affine-super-vectorize.invalid-requires-permutation_map-that-is-permutation-found-one-dim
// trigger: pass=affine-super-vectorize invalid-ir option-list=virtual-vector-size plain-loop+coupled-subscript
// affects: 16 19 20 21 22
func.func @f(%arg0: i32, %arg1: memref<1xi32>) {
  affine.for %arg2 = 0 to 1 {
    affine.for %arg3 = 0 to 1 {
      affine.store %arg0, %arg1[%arg3 + %arg2] : memref<1xi32>
    }
  }
  return
}
