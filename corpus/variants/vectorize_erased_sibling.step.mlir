// It gives up on a reduction with a step
// pipeline: builtin.module(func.func(affine-super-vectorize{vectorize-reductions=true virtual-vector-size=1}))
// expect: crash
// affects: 16 19 20 21 22
func.func @f() {
  %cst = arith.constant 1.000000e+00 : f32
  affine.for %arg0 = 0 to 1 {
    %0 = affine.for %arg1 = 0 to -1 step 2 iter_args(%arg2 = %cst) -> (f32) {
      %1 = arith.addf %arg2, %cst : f32
      affine.yield %1 : f32
    }
    affine.for %arg1 = 0 to 1 {
    }
  }
  return
}
