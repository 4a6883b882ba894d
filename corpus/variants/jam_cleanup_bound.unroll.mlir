// Plain unrolling makes its cleanup loop in the same way.
// pipeline: builtin.module(func.func(affine-loop-unroll))
// args: 10
// expect: wrong-result
// signature: affine-loop-unroll.wrong-carried-value
// affects: 19 20 21 22
func.func @f(%arg0: memref<1xi32>, %arg1: i32) -> i32 {
  %0 = affine.load %arg0[0] : memref<1xi32>
  %1:2 = affine.for %arg2 = 0 to 5 iter_args(%arg3 = %0, %arg4 = %0) -> (i32, i32) {
    %2 = affine.load %arg0[0] : memref<1xi32>
    affine.yield %arg3, %arg1 : i32, i32
  }
  return %1#0 : i32
}
