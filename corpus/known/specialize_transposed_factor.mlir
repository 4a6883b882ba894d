// Specialisation makes a plain product of one with a transposed factor.
// pipeline: builtin.module(func.func(linalg-specialize-generic-ops))
// expect: invalid-ir
// signature: linalg-specialize-generic-ops.invalid-inferred-input-output-operand-has-shape-dimension-to
// trigger: pass=linalg-specialize-generic-ops wrong-code|invalid-ir transposed-factor+op=arith.mul*,arith.andi,complex.mul+op=arith.add*,arith.ori,complex.add
// upstream: llvm/llvm-project#181387
// affects: 22
func.func @f(%arg0: tensor<2x1x2xi32>, %arg1: tensor<2x2x1xi32>) -> tensor<2x2xi32> {
  %c0 = arith.constant 0 : index
  %cst = arith.constant dense<0> : tensor<2x2x2xi32>
  %0 = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2, d3) -> (d0, d1, d3)>, affine_map<(d0, d1, d2, d3) -> (d0, d2, d3)>, affine_map<(d0, d1, d2, d3) -> (d0, d1, d2)>], iterator_types = ["parallel", "parallel", "parallel", "reduction"]} ins(%cst, %arg0 : tensor<2x2x2xi32>, tensor<2x1x2xi32>) outs(%arg1 : tensor<2x2x1xi32>) {
  ^bb0(%in: i32, %in_0: i32, %out: i32):
    %1 = arith.muli %in, %in_0 : i32
    %2 = arith.addi %out, %1 : i32
    linalg.yield %2 : i32
  } -> tensor<2x2x1xi32>
  %extracted = tensor.extract %0[%c0, %c0, %c0] : tensor<2x2x1xi32>
  %splat = tensor.splat %extracted : tensor<2x2xi32>
  return %splat : tensor<2x2xi32>
}
