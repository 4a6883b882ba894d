// Only the step keeps the dividend from starting at a multiple.
// pipeline: builtin.module(func.func(affine-fold-memref-alias-ops))
// args: 10
// expect: wrong-result
// signature: affine-fold-memref-alias-ops.write-lost
// affects: 22
func.func @f(%arg0: memref<1xi32>, %arg1: i32) {
  affine.for %arg2 = 0 to 6 step 2 {
    affine.for %arg3 = affine_map<(d0) -> (((-d0) floordiv 4) mod 2)>(%arg2) to 1 {
      affine.store %arg1, %arg0[0] : memref<1xi32>
    }
  }
  return
}
