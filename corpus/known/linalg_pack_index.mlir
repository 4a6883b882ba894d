// Packing leaves `linalg.index` as it was, so that it counts tiles.
// pipeline: builtin.module(transform-interpreter)
// expect: wrong-result
// signature: transform-structured-pack.wrong-index
// trigger: pass=transform-interpreter op=transform.structured.pack wrong-code op=linalg.index
// upstream: llvm/llvm-project#221430
// affects: 19 20 21 22
#map = affine_map<(d0, d1, d2) -> (d0, d1, d2)>
module attributes {transform.with_named_sequence} {
  func.func @f(%arg0: tensor<2x1x4xi32>) -> tensor<2x1x4xi32> {
    %0 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%arg0 : tensor<2x1x4xi32>) outs(%arg0 : tensor<2x1x4xi32>) attrs =  {nestfuzz.chosen} {
    ^bb0(%in: i32, %out: i32):
      %1 = linalg.index 2 : index
      %2 = arith.index_cast %1 : index to i32
      linalg.yield %2 : i32
    } -> tensor<2x1x4xi32>
    return %0 : tensor<2x1x4xi32>
  }
  transform.named_sequence @__transform_main(%arg0: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match attributes {nestfuzz.chosen} in %arg0 : (!transform.any_op) -> !transform.any_op
    %1 = transform.structured.pack %0 packed_sizes = [1, 1, 4] : (!transform.any_op) -> !transform.any_op
    transform.yield 
  }
}
