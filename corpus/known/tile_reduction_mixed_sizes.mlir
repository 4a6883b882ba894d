// Tiling a reduction takes the partial result's sizes from a dynamic input, though the output is
// static
// pipeline: builtin.module(transform-interpreter)
// expect: invalid-ir
// signature: transform-structured-tile-reduction-using-for.invalid-init-dimensions-doesn-match-input-dimensions-after-reduction
// trigger: pass=transform-interpreter op=transform.structured.tile_reduction* invalid-ir dynamic-shape=linalg.*
// affects: 20 21 22
#map = affine_map<(d0, d1, d2) -> (d0, d1, d2)>
#map1 = affine_map<(d0, d1, d2) -> (d1, d0, d2)>
#map2 = affine_map<(d0, d1, d2) -> (d0, d1)>
module attributes {transform.with_named_sequence} {
  func.func @f(%arg0: i32, %arg1: tensor<1x1xi32>, %arg2: tensor<1x1x1xi32>, %arg3: tensor<?x1x1xi32>) {
    %0 = linalg.generic {indexing_maps = [#map, #map1, #map2], iterator_types = ["parallel", "parallel", "reduction"]} ins(%arg3, %arg2 : tensor<?x1x1xi32>, tensor<1x1x1xi32>) outs(%arg1 : tensor<1x1xi32>) attrs =  {nestfuzz.chosen} {
    ^bb0(%in: i32, %in_0: i32, %out: i32):
      %1 = arith.ori %out, %arg0 : i32
      linalg.yield %1 : i32
    } -> tensor<1x1xi32>
    return
  }
  transform.named_sequence @__transform_main(%arg0: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match attributes {nestfuzz.chosen} in %arg0 : (!transform.any_op) -> !transform.any_op
    %fill_op, %split_op, %combining_op, %for_op = transform.structured.tile_reduction_using_for %0 by tile_sizes = [0, 0, 4] : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield 
  }
}
