// With given vector sizes, the vectoriser gives the read for a `tensor.extract` a mask or a shape
// that does not fit.
// pipeline: builtin.module(transform-interpreter)
// expect: invalid-ir
// signature: transform-structured-vectorize.invalid-expects-mask-for-the-maskable-operation
// trigger: pass=transform-interpreter op=transform.structured.vectorize invalid-ir|crash attribute=vectorize_nd_extract op=linalg.index op=tensor.extract
// upstream: llvm/llvm-project#206209
// affects: 20 21 22
#map = affine_map<(d0, d1) -> (d0)>
#map1 = affine_map<(d0, d1) -> (d0, d1)>
module attributes {transform.with_named_sequence} {
  func.func @f(%arg0: f32, %arg1: tensor<1xf32>) {
    %cst = arith.constant dense<3.000000e+00> : tensor<1x1xf32>
    %0 = linalg.generic {indexing_maps = [#map, #map1, #map1], iterator_types = ["parallel", "parallel"]} ins(%arg1, %cst : tensor<1xf32>, tensor<1x1xf32>) outs(%cst : tensor<1x1xf32>) attrs =  {nestfuzz.chosen} {
    ^bb0(%in: f32, %in_0: f32, %out: f32):
      %1 = linalg.index 1 : index
      %extracted = tensor.extract %arg1[%1] : tensor<1xf32>
      linalg.yield %arg0 : f32
    } -> tensor<1x1xf32>
    return
  }
  transform.named_sequence @__transform_main(%arg0: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match attributes {nestfuzz.chosen} in %arg0 : (!transform.any_op) -> !transform.any_op
    %tiled_linalg_op, %loops:2 = transform.structured.tile_using_for %0 tile_sizes [1, 2] : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    transform.structured.vectorize %tiled_linalg_op vector_sizes [1, 2] {vectorize_nd_extract} : !transform.any_op
    transform.yield 
  }
}
