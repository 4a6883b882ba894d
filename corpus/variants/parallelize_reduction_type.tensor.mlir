// A sum of tensors.
// pipeline: builtin.module(func.func(affine-parallelize{parallel-reductions=true}))
// expect: invalid-ir
// affects: 22
func.func @f() {
  %cst = arith.constant dense<1> : tensor<2xi32>
  %0 = affine.for %arg0 = 0 to 2 iter_args(%arg1 = %cst) -> (tensor<2xi32>) {
    %1 = arith.addi %arg1, %cst : tensor<2xi32>
    affine.yield %1 : tensor<2xi32>
  }
  return
}
