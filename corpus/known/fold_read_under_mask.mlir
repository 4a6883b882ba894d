// A read of what was just written becomes a broadcast, though it stands in a `vector.mask`
// pipeline: builtin.module(func.func(canonicalize))
// expect: invalid-ir
// signature: canonicalize.invalid-expects-maskableopinterface-within-the-mask-region
// trigger: pass=canonicalize invalid-ir op=vector.mask feeds=vector.transfer_write>vector.transfer_read
// affects: 22
func.func @f(%arg0: index, %arg1: vector<1x2xi1>, %arg2: vector<2xf32>) -> tensor<1x2xf32> {
  %cst = arith.constant 3.000000e+00 : f32
  %cst_0 = arith.constant dense<[[3.000000e+00, 1.000000e+00]]> : tensor<1x2xf32>
  %0 = vector.transfer_write %arg2, %cst_0[%arg0, %arg0] {in_bounds = [true]} : vector<2xf32>, tensor<1x2xf32>
  %1 = vector.mask %arg1 { vector.transfer_read %0[%arg0, %arg0], %cst {in_bounds = [true, true]} : tensor<1x2xf32>, vector<1x2xf32> } : vector<1x2xi1> -> vector<1x2xf32>
  %2 = vector.transfer_write %1, %cst_0[%arg0, %arg0] {in_bounds = [true, true]} : vector<1x2xf32>, tensor<1x2xf32>
  return %2 : tensor<1x2xf32>
}
