// The outer loop yields its own carried value once the inner loop is gone.
// pipeline: builtin.module(func.func(affine-loop-unroll{unroll-factor=2 unroll-num-reps=2}))
// expect: wrong-result
// affects: 19 20 21 22
func.func @f(%arg0: memref<3x1xi32>, %arg1: memref<3x1xi32>) {
  %0:2 = affine.for %arg2 = 0 to 3 iter_args(%arg3 = %arg0, %arg4 = %arg1) -> (memref<3x1xi32>, memref<3x1xi32>) {
    %1 = affine.for %arg5 = 0 to 2 iter_args(%arg6 = %arg4) -> (memref<3x1xi32>) {
      %2 = affine.load %arg0[%arg2, 0] : memref<3x1xi32>
      affine.store %2, %arg6[0, 0] : memref<3x1xi32>
      affine.yield %arg3 : memref<3x1xi32>
    }
    affine.yield %arg1, %1 : memref<3x1xi32>, memref<3x1xi32>
  }
  return
}
