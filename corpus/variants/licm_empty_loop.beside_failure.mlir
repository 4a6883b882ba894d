// An earlier pass fails on another function
// pipeline: builtin.module(func.func(affine-super-vectorize{virtual-vector-size=1}),func.func(affine-loop-invariant-code-motion))
// args: 3 10
// expect: wrong-result
// affects: 16 19 20 21 22
func.func @f(%arg0: index, %arg1: memref<1xi32>, %arg2: i32) {
  affine.for %arg3 = %arg0 to 1 {
    affine.store %arg2, %arg1[0] : memref<1xi32>
  }
  return
}
func.func @g(%arg0: memref<1xi32>, %arg1: i32) {
  affine.for %arg2 = 0 to 1 {
    affine.store %arg1, %arg0[0] : memref<1xi32>
  }
  return
}
