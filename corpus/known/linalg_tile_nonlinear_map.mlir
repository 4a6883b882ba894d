// Tiling slices an operand as if its indexing map were a sum of positive multiples, and applies the
// map again to the tile.
// pipeline: builtin.module(transform-interpreter)
// expect: wrong-result
// signature: transform-structured-fuse.new-buffer-stale
// trigger: pass=transform-interpreter op=transform.structured.tile*,transform.structured.fuse* wrong-code|invalid-ir nonlinear-map
// upstream: llvm/llvm-project#111830
// shown by: mlir-runner
// affects: 22
#map = affine_map<(d0) -> (d0)>
#map1 = affine_map<(d0) -> (d0 floordiv 3)>
module attributes {transform.with_named_sequence} {
  func.func @f(%arg0: tensor<4xi32>, %arg1: tensor<2xi32>) -> tensor<4xi32> {
    %0 = linalg.generic {indexing_maps = [#map, #map1, #map], iterator_types = ["parallel"]} ins(%arg0, %arg1 : tensor<4xi32>, tensor<2xi32>) outs(%arg0 : tensor<4xi32>) attrs =  {nestfuzz.chosen} {
    ^bb0(%in: i32, %in_0: i32, %out: i32):
      linalg.yield %in_0 : i32
    } -> tensor<4xi32>
    return %0 : tensor<4xi32>
  }
  transform.named_sequence @__transform_main(%arg0: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match attributes {nestfuzz.chosen} in %arg0 : (!transform.any_op) -> !transform.any_op
    %transformed, %loops = transform.structured.fuse %0 tile_sizes [2] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield 
  }
}
