// Padding does not grow an operand whose subscript is a sum of padded loops.
// pipeline: builtin.module(transform-interpreter)
// expect: invalid-ir
// signature: transform-structured-pad.invalid-inferred-input-output-operand-has-shape-dimension-to
// trigger: pass=transform-interpreter op=transform.structured.pad invalid-ir compound-map
// trigger: pass=transform-interpreter op=transform.structured.pad wrong-code compound-map dynamic-shape=linalg.*
// affects: 19 20 21 22
module attributes {transform.with_named_sequence} {
  func.func @f(%arg0: tensor<5x8xi32>, %arg1: tensor<1x4xi32>, %arg2: tensor<4x5xi32>) {
    %0 = linalg.conv_2d {nestfuzz.chosen} ins(%arg0, %arg1 : tensor<5x8xi32>, tensor<1x4xi32>) outs(%arg2 : tensor<4x5xi32>) -> tensor<4x5xi32>
    return
  }
  transform.named_sequence @__transform_main(%arg0: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match attributes {nestfuzz.chosen} in %arg0 : (!transform.any_op) -> !transform.any_op
    %padded, %pad, %copy = transform.structured.pad %0 pad_to_multiple_of [4, 4] {padding_dimensions = [0, 1], padding_values = [0 : i32, 0 : i32, 0 : i32]} : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield 
  }
}
