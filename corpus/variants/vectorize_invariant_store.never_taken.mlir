// In a branch that is never taken, the loop counts as parallel.
// pipeline: builtin.module(func.func(affine-super-vectorize{virtual-vector-size=1}))
// expect: invalid-ir
// signature: affine-super-vectorize.invalid-should-not-have-broadcast-dimensions
// affects: 16 19 20 21 22
func.func @f(%arg0: memref<1xi32>, %arg1: i32) {
  affine.if affine_set<() : (-1 >= 0)>() {
    affine.for %arg2 = 0 to 2 {
      affine.store %arg1, %arg0[0] : memref<1xi32>
    }
  }
  return
}
