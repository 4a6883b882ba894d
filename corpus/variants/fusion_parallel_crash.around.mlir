// The parallel loop is around both nests
// pipeline: builtin.module(func.func(affine-loop-fusion))
// expect: crash
// affects: 19 20 21 22
func.func @f(%arg0: memref<2x2xi32>) {
  %c-1_i32 = arith.constant -1 : i32
  affine.parallel (%arg1) = (0) to (1) {
    affine.for %arg2 = 0 to 2 {
      affine.for %arg3 = 0 to 2 {
        affine.store %c-1_i32, %arg0[%arg2, %arg3] : memref<2x2xi32>
      }
    }
    affine.for %arg2 = 0 to 2 {
      %0 = affine.load %arg0[%arg2, %arg2] : memref<2x2xi32>
    }
  }
  return
}
