// A store runs backwards.
// pipeline: builtin.module(func.func(affine-super-vectorize{virtual-vector-size=2}))
// args: 10
// expect: wrong-result
// affects: 16 19 20 21 22
func.func @f(%arg0: memref<2xi32>, %arg1: i32) {
  affine.for %arg2 = 0 to 2 {
    affine.store %arg1, %arg0[-%arg2 + 1] : memref<2xi32>
  }
  return
}
