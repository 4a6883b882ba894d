// Tiling a reduction does not add the tile's offset to `linalg.index`.
// pipeline: builtin.module(transform-interpreter)
// expect: wrong-result
// signature: transform-structured-tile-reduction-using-for.wrong-value
// trigger: pass=transform-interpreter op=transform.structured.tile_reduction* wrong-code op=linalg.index
// upstream: llvm/llvm-project#188261
// shown by: mlir-runner
// affects: 19 20 21 22
#map = affine_map<(d0, d1, d2) -> (d0, d1, d2)>
#map1 = affine_map<(d0, d1, d2) -> (d1, d0, d2)>
#map2 = affine_map<(d0, d1, d2) -> (d0, d1)>
module attributes {transform.with_named_sequence} {
  func.func @f(%arg0: i32, %arg1: tensor<2x1xi32>, %arg2: tensor<1x2x5xi32>, %arg3: tensor<2x1x5xi32>) -> tensor<2x1xi32> {
    %0 = linalg.generic {indexing_maps = [#map, #map1, #map2], iterator_types = ["parallel", "parallel", "reduction"]} ins(%arg3, %arg2 : tensor<2x1x5xi32>, tensor<1x2x5xi32>) outs(%arg1 : tensor<2x1xi32>) attrs =  {nestfuzz.chosen} {
    ^bb0(%in: i32, %in_0: i32, %out: i32):
      %1 = linalg.index 2 : index
      %2 = arith.index_cast %1 : index to i32
      %3 = arith.addi %arg0, %2 : i32
      %4 = arith.ori %out, %3 : i32
      linalg.yield %4 : i32
    } -> tensor<2x1xi32>
    return %0 : tensor<2x1xi32>
  }
  transform.named_sequence @__transform_main(%arg0: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match attributes {nestfuzz.chosen} in %arg0 : (!transform.any_op) -> !transform.any_op
    %fill_op, %split_op, %combining_op, %for_op = transform.structured.tile_reduction_using_for %0 by tile_sizes = [0, 0, 4] : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield 
  }
}
