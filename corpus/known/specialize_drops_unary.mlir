// Specialisation makes a product of a body that applies any unary op or cast to a factor, and drops
// that op.
// pipeline: builtin.module(func.func(linalg-specialize-generic-ops))
// expect: wrong-result
// signature: linalg-specialize-generic-ops.wrong-value
// trigger: pass=linalg-specialize-generic-ops wrong-code feeds=math.*,arith.negf,arith.ext*,arith.trunc*,arith.sitofp,arith.uitofp,arith.fpto*,arith.bitcast>arith.mul*,arith.add*,linalg.yield+op=arith.mul*
// upstream: llvm/llvm-project#197178
// shown by: mlir-runner
// affects: 19 20 21 22
func.func @f(%arg0: tensor<1x1xf32>) -> tensor<1x1xf32> {
  %0 = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2) -> (d0, d2)>, affine_map<(d0, d1, d2) -> (d2, d1)>, affine_map<(d0, d1, d2) -> (d0, d1)>], iterator_types = ["parallel", "parallel", "reduction"]} ins(%arg0, %arg0 : tensor<1x1xf32>, tensor<1x1xf32>) outs(%arg0 : tensor<1x1xf32>) {
  ^bb0(%in: f32, %in_0: f32, %out: f32):
    %1 = math.floor %in : f32
    %2 = arith.mulf %1, %in_0 : f32
    %3 = arith.addf %out, %2 : f32
    linalg.yield %3 : f32
  } -> tensor<1x1xf32>
  return %0 : tensor<1x1xf32>
}
