// affine-parallelize keeps the operand of a reduction after it has erased the loop that gave it.
// pipeline: builtin.module(func.func(affine-parallelize{parallel-reductions=true}))
// expect: invalid-ir
// signature: affine-parallelize.invalid-an-erased-value-is-still-used affine-parallelize.crash-in-affineparallelize affine-parallelize.crash-in-affineparallelop-verify
// affects: 19 22
func.func @f(%arg0: index) {
  %cst = arith.constant 1.000000e+00 : f32
  %0:2 = affine.for %arg1 = 0 to 1 iter_args(%arg2 = %cst, %arg3 = %arg0) -> (f32, index) {
    %2 = arith.addf %arg2, %cst : f32
    %3 = arith.addi %arg3, %arg0 : index
    affine.yield %2, %3 : f32, index
  }
  %1 = affine.for %arg1 = 0 to 1 iter_args(%arg2 = %cst) -> (f32) {
    %2 = arith.minimumf %0#0, %arg2 : f32
    affine.yield %2 : f32
  }
  return
}
