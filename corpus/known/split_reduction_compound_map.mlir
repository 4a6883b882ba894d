// Splitting a reduction takes each result of an indexing map for a plain dimension.
// pipeline: builtin.module(transform-interpreter)
// expect: invalid-ir
// signature: transform-structured-split-reduction.invalid-inferred-input-output-operand-has-shape-dimension-to
// trigger: pass=transform-interpreter op=transform.structured.split_reduction wrong-code|invalid-ir|crash|blow-up compound-map
// affects: 19 20 21 22
module attributes {transform.with_named_sequence} {
  func.func @f(%arg0: tensor<2x4xi32>, %arg1: tensor<2xi32>, %arg2: tensor<5xi32>) -> tensor<2xi32> {
    %0 = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d0 + d1)>, affine_map<(d0, d1) -> (d0)>], iterator_types = ["parallel", "reduction"]} ins(%arg0, %arg2 : tensor<2x4xi32>, tensor<5xi32>) outs(%arg1 : tensor<2xi32>) attrs = {nestfuzz.chosen} {
    ^bb0(%in: i32, %in_0: i32, %out: i32):
      %1 = arith.addi %out, %in_0 : i32
      linalg.yield %1 : i32
    } -> tensor<2xi32>
    return %0 : tensor<2xi32>
  }
  transform.named_sequence @__transform_main(%arg0: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match attributes {nestfuzz.chosen} in %arg0 : (!transform.any_op) -> !transform.any_op
    %1:4 = transform.structured.split_reduction %0 {split_factor = 2 : i64} : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}
