// A shape that does not fit.
// pipeline: builtin.module(transform-interpreter)
// expect: invalid-ir
// signature: transform-structured-vectorize.invalid-has-different-number-of-elements-at-source-and
// affects: 20 21 22
#map = affine_map<(d0, d1, d2) -> (d0, d1, d2)>
#map1 = affine_map<(d0, d1, d2) -> (d1, d0)>
module attributes {transform.with_named_sequence} {
  func.func @f(%arg0: tensor<1x3x1xi32>, %arg1: tensor<3x1xi32>, %arg2: tensor<3xi32>) {
    %0 = linalg.generic {indexing_maps = [#map, #map, #map1], iterator_types = ["parallel", "parallel", "reduction"]} ins(%arg0, %arg0 : tensor<1x3x1xi32>, tensor<1x3x1xi32>) outs(%arg1 : tensor<3x1xi32>) attrs =  {nestfuzz.chosen} {
    ^bb0(%in: i32, %in_0: i32, %out: i32):
      %1 = linalg.index 1 : index
      %extracted = tensor.extract %arg2[%1] : tensor<3xi32>
      %2 = arith.maxsi %out, %in : i32
      linalg.yield %2 : i32
    } -> tensor<3x1xi32>
    return
  }
  transform.named_sequence @__transform_main(%arg0: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match attributes {nestfuzz.chosen} in %arg0 : (!transform.any_op) -> !transform.any_op
    %tiled_linalg_op, %loops:3 = transform.structured.tile_using_for %0 tile_sizes [3, 1, 1] : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    transform.structured.vectorize %tiled_linalg_op vector_sizes [3, 1, 1] {vectorize_nd_extract} : !transform.any_op
    transform.yield 
  }
}
