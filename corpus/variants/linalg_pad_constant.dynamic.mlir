// Beside dynamic sizes the result is valid, and pads by a negative amount.
// pipeline: builtin.module(transform-interpreter)
// args: 10
// expect: undefined
// affects: 22
#map = affine_map<(d0, d1, d2) -> (d0, d2)>
#map1 = affine_map<(d0, d1, d2) -> (d2, d1)>
#map2 = affine_map<(d0, d1, d2) -> (d0, d1)>
module attributes {transform.with_named_sequence} {
  func.func @f(%arg0: i32, %arg1: tensor<?x1xi32>) {
    %cst = arith.constant dense<0> : tensor<1x1xi32>
    %0 = linalg.generic {indexing_maps = [#map, #map1, #map2], iterator_types = ["parallel", "parallel", "reduction"]} ins(%arg1, %cst : tensor<?x1xi32>, tensor<1x1xi32>) outs(%arg1 : tensor<?x1xi32>) attrs =  {nestfuzz.chosen} {
    ^bb0(%in: i32, %in_0: i32, %out: i32):
      linalg.yield %arg0 : i32
    } -> tensor<?x1xi32>
    return
  }
  transform.named_sequence @__transform_main(%arg0: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match attributes {nestfuzz.chosen} in %arg0 : (!transform.any_op) -> !transform.any_op
    %padded, %pad, %copy = transform.structured.pad %0 pad_to_multiple_of [2] {padding_dimensions = [1], padding_values = [0 : i32, 0 : i32, 0 : i32]} : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield 
  }
}
