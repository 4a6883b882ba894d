// Padding takes the value of a splat integer constant for its size.
// pipeline: builtin.module(transform-interpreter)
// expect: invalid-ir
// signature: transform-structured-pad.invalid-inferred-input-output-operand-has-shape-dimension-to
// trigger: pass=transform-interpreter op=transform.structured.pad wrong-code|invalid-ir|crash on-tensor=arith.constant feeds=arith.constant>linalg.*+constant-tensor=linalg.*
// affects: 19 20 21 22
#map = affine_map<(d0, d1) -> (d0, d1)>
module attributes {transform.with_named_sequence} {
  func.func @f(%arg0: tensor<4x1xi32>, %arg1: i32) {
    %cst = arith.constant dense<1> : tensor<4x1xi32>
    %0 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel"]} ins(%arg0, %cst : tensor<4x1xi32>, tensor<4x1xi32>) outs(%arg0 : tensor<4x1xi32>) attrs =  {nestfuzz.chosen} {
    ^bb0(%in: i32, %in_0: i32, %out: i32):
      linalg.yield %arg1 : i32
    } -> tensor<4x1xi32>
    return
  }
  transform.named_sequence @__transform_main(%arg0: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match attributes {nestfuzz.chosen} in %arg0 : (!transform.any_op) -> !transform.any_op
    %padded, %pad, %copy = transform.structured.pad %0 pad_to_multiple_of [3, 1] {padding_dimensions = [0, 1], padding_values = [0 : i32, 0 : i32, 0 : i32]} : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield 
  }
}
