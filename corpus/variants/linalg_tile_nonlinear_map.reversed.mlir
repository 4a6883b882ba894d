// A map that reverses a dimension.
// pipeline: builtin.module(transform-interpreter)
// expect: invalid-ir
// signature: transform-structured-tile-using-forall.invalid-inferred-input-output-operand-has-shape-dimension-to
// affects: 19 20 21 22
#map = affine_map<(d0) -> (0)>
#map1 = affine_map<(d0) -> (-d0 + 1)>
#map2 = affine_map<(d0) -> (d0)>
module attributes {transform.with_named_sequence} {
  func.func @f(%arg0: tensor<1xi32>, %arg1: tensor<2xi32>, %arg2: i32) {
    %0 = linalg.generic {indexing_maps = [#map, #map1, #map2], iterator_types = ["parallel"]} ins(%arg0, %arg1 : tensor<1xi32>, tensor<2xi32>) outs(%arg1 : tensor<2xi32>) attrs =  {nestfuzz.chosen} {
    ^bb0(%in: i32, %in_0: i32, %out: i32):
      linalg.yield %arg2 : i32
    } -> tensor<2xi32>
    return
  }
  transform.named_sequence @__transform_main(%arg0: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match attributes {nestfuzz.chosen} in %arg0 : (!transform.any_op) -> !transform.any_op
    %tiled_op, %forall_op = transform.structured.tile_using_forall %0 tile_sizes [2] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield 
  }
}
