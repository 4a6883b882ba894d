// Fusion takes a slice of a `linalg.unpack` to start at an inner tile if its greatest size is a
// multiple of that tile.
// pipeline: builtin.module(transform-interpreter)
// args: 10
// expect: wrong-result
// signature: transform-structured-fuse.new-write
// trigger: pass=transform-interpreter op=transform.structured.fuse* wrong-code reaches=linalg.unpack,tensor.unpack>linalg.unpack,tensor.unpack !nonlinear-map
// trigger: pass=transform-interpreter op=transform.structured.fuse* wrong-code reaches=linalg.unpack,tensor.unpack>linalg.* compound-map !nonlinear-map
// affects: 22
#map = affine_map<(d0) -> ()>
#map1 = affine_map<(d0) -> (d0)>
module attributes {transform.with_named_sequence} {
  func.func @f(%arg0: tensor<4xi32>, %arg1: i32, %arg2: tensor<1x1x4x2xi32>, %arg3: tensor<2x2xi32>) -> tensor<4xi32> {
    %unpack = linalg.unpack %arg2 outer_dims_perm = [0, 1] inner_dims_pos = [1, 0] inner_tiles = [4, 2] into %arg3 : tensor<1x1x4x2xi32> -> tensor<2x2xi32>
    %unpack_0 = linalg.unpack %unpack outer_dims_perm = [0] inner_dims_pos = [0] inner_tiles = [2] into %arg0 : tensor<2x2xi32> -> tensor<4xi32>
    %0 = tensor.empty() : tensor<4xi32>
    %1 = linalg.generic {indexing_maps = [#map, #map1, #map1], iterator_types = ["parallel"]} ins(%arg1, %unpack_0 : i32, tensor<4xi32>) outs(%0 : tensor<4xi32>) attrs =  {nestfuzz.chosen} {
    ^bb0(%in: i32, %in_1: i32, %out: i32):
      linalg.yield %in_1 : i32
    } -> tensor<4xi32>
    return %1 : tensor<4xi32>
  }
  transform.named_sequence @__transform_main(%arg0: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match attributes {nestfuzz.chosen} in %arg0 : (!transform.any_op) -> !transform.any_op
    %transformed, %loops = transform.structured.fuse %0 tile_sizes [3] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield 
  }
}
