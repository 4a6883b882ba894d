// Unroll-and-jam splits a carried value that is no reduction, or starts each copy of a reduction
// from the same initial value
// pipeline: builtin.module(func.func(affine-loop-unroll-jam))
// args: 10
// expect: wrong-result
// signature: affine-loop-unroll-jam.wrong-carried-value
// trigger: pass=affine-loop-unroll-jam wrong-code first-op+carries-value !initial-value-reused
// shown by: mlir-runner
// affects: 16 19 20 21 22
func.func @f(%arg0: f32, %arg1: memref<1xf32>) {
  %0 = affine.for %arg2 = 0 to 4 iter_args(%arg3 = %arg0) -> (f32) {
    %1 = arith.addf %arg3, %arg0 : f32
    affine.yield %1 : f32
  }
  affine.store %0, %arg1[0] : memref<1xf32>
  return
}
