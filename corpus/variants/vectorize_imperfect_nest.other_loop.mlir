// The load is in another inner loop, which is not vectorised
// pipeline: builtin.module(func.func(affine-super-vectorize{virtual-vector-size=1,1}))
// expect: invalid-ir
// affects: 16 19 20 21 22
func.func @f(%arg0: memref<1xi32>, %arg1: i32) {
  affine.for %arg2 = 0 to 1 {
    affine.for %arg3 = 0 to 1 {
    }
    %0 = affine.for %arg3 = 0 to 1 iter_args(%arg4 = %arg1) -> (i32) {
      %1 = affine.load %arg0[0] : memref<1xi32>
      affine.yield %arg1 : i32
    }
  }
  return
}
