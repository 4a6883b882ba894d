// A dynamic size keeps the verifier from seeing it
// pipeline: builtin.module(transform-interpreter)
// args: 10
// expect: out-of-bounds
// affects: 19 20 21 22
#map = affine_map<(d0, d1, d2, d3) -> (0, d1, d2 * 2, d3)>
#map1 = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2, d3)>
#map2 = affine_map<(d0, d1, d2, d3) -> (0, d2, d3)>
module attributes {transform.with_named_sequence} {
  func.func @f(%arg0: tensor<2x1x9x?xi32>, %arg1: i32, %arg2: tensor<2x5x?xi32>, %arg3: tensor<2x1x5x?xi32>) {
    %0 = linalg.generic {indexing_maps = [#map, #map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%arg0, %arg3, %arg2 : tensor<2x1x9x?xi32>, tensor<2x1x5x?xi32>, tensor<2x5x?xi32>) outs(%arg3 : tensor<2x1x5x?xi32>) attrs =  {nestfuzz.chosen} {
    ^bb0(%in: i32, %in_0: i32, %in_1: i32, %out: i32):
      %1 = arith.subi %in, %arg1 : i32
      linalg.yield %arg1 : i32
    } -> tensor<2x1x5x?xi32>
    return
  }
  transform.named_sequence @__transform_main(%arg0: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match attributes {nestfuzz.chosen} in %arg0 : (!transform.any_op) -> !transform.any_op
    %padded, %pad, %copy = transform.structured.pad %0 pad_to_multiple_of [4, 4, 2] {padding_dimensions = [0, 1, 2], padding_values = [0 : i32, 0 : i32, 0 : i32, 0 : i32]} : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield 
  }
}
