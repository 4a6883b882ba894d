// It gives up on an inner loop's variable.
// pipeline: builtin.module(func.func(affine-super-vectorize{virtual-vector-size=1}))
// expect: crash
// signature: affine-super-vectorize.crash
// affects: 16 19 20 21 22
func.func @f() {
  affine.for %arg0 = 0 to 1 {
    affine.for %arg1 = 0 to 0 {
      %0 = arith.index_cast %arg1 : index to i32
    }
    affine.for %arg1 = 0 to 0 {
    }
  }
  return
}
