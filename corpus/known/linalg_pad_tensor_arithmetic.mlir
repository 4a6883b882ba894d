// Padding asks for a bound on the size of a product of tensors, which `arith.muli` can give only of
// an index.
// pipeline: builtin.module(transform-interpreter)
// expect: crash
// signature: transform-structured-pad.crash
// trigger: pass=transform-interpreter op=transform.structured.pad crash on-tensor=arith.addi,arith.subi,arith.muli,arith.floordivsi dynamic-shape=arith.addi,arith.subi,arith.muli,arith.floordivsi
// affects: 19 20 21 22
#map = affine_map<(d0, d1) -> (d0, d1)>
#map1 = affine_map<(d0, d1) -> (d1)>
module attributes {transform.with_named_sequence} {
  func.func @f(%arg0: i32, %arg1: tensor<?xi32>, %arg2: tensor<4x?xi32>, %arg3: tensor<4x?xi32>) {
    %0 = arith.muli %arg3, %arg2 : tensor<4x?xi32>
    %1 = linalg.generic {indexing_maps = [#map, #map1, #map], iterator_types = ["parallel", "parallel"]} ins(%0, %arg1 : tensor<4x?xi32>, tensor<?xi32>) outs(%arg2 : tensor<4x?xi32>) attrs =  {nestfuzz.chosen} {
    ^bb0(%in: i32, %in_0: i32, %out: i32):
      linalg.yield %arg0 : i32
    } -> tensor<4x?xi32>
    return
  }
  transform.named_sequence @__transform_main(%arg0: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match attributes {nestfuzz.chosen} in %arg0 : (!transform.any_op) -> !transform.any_op
    %padded, %pad, %copy = transform.structured.pad %0 pad_to_multiple_of [4, 4] {padding_dimensions = [0, 1], padding_values = [0 : i32, 0 : i32, 0 : i32]} : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield 
  }
}
