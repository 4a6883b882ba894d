// For a thread without work, tiling gives a slice along a scaled dimension a negative size.
// pipeline: builtin.module(transform-interpreter)
// args: 10
// expect: undefined
// signature: transform-structured-tile-using-forall.undefined-alloc
// trigger: pass=transform-interpreter op=transform.structured.tile_using_forall wrong-code compound-map !nonlinear-map
// trigger: pass=transform-interpreter op=transform.structured.tile*,transform.structured.fuse* wrong-code compound-map+dynamic-shape=linalg.* ran-empty-loop !nonlinear-map
// affects: 19 20 21 22
#map = affine_map<(d0, d1) -> (d0 * 2)>
#map1 = affine_map<(d0, d1) -> (d1, d0)>
module attributes {transform.with_named_sequence} {
  func.func @f(%arg0: i32, %arg1: tensor<1x1xi32>, %arg2: tensor<1xi32>) {
    %0 = linalg.generic {indexing_maps = [#map, #map1, #map1], iterator_types = ["parallel", "parallel"]} ins(%arg2, %arg1 : tensor<1xi32>, tensor<1x1xi32>) outs(%arg1 : tensor<1x1xi32>) attrs =  {nestfuzz.chosen} {
    ^bb0(%in: i32, %in_0: i32, %out: i32):
      linalg.yield %arg0 : i32
    } -> tensor<1x1xi32>
    return
  }
  transform.named_sequence @__transform_main(%arg0: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match attributes {nestfuzz.chosen} in %arg0 : (!transform.any_op) -> !transform.any_op
    %tiled_op, %forall_op = transform.structured.tile_using_forall %0 num_threads [3, 1] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield 
  }
}
