// Splitting a reduction renumbers the loops and leaves `linalg.index` as it was.
// pipeline: builtin.module(transform-interpreter)
// expect: wrong-result
// signature: transform-structured-split-reduction.wrong-value
// trigger: pass=transform-interpreter op=transform.structured.split_reduction wrong-code op=linalg.index
// upstream: llvm/llvm-project#220505
// shown by: mlir-runner
// affects: 19 20 21 22
#map = affine_map<(d0, d1, d2) -> (d0, d1, d2)>
#map1 = affine_map<(d0, d1, d2) -> (d0, d1)>
module attributes {transform.with_named_sequence} {
  func.func @f(%arg0: tensor<1x2x3xi32>, %arg1: tensor<3xi32>, %arg2: tensor<1x2xi32>) -> tensor<1x2xi32> {
    %0 = linalg.generic {indexing_maps = [#map, #map, #map1], iterator_types = ["parallel", "parallel", "reduction"]} ins(%arg0, %arg0 : tensor<1x2x3xi32>, tensor<1x2x3xi32>) outs(%arg2 : tensor<1x2xi32>) attrs =  {nestfuzz.chosen} {
    ^bb0(%in: i32, %in_0: i32, %out: i32):
      %1 = linalg.index 2 : index
      %extracted = tensor.extract %arg1[%1] : tensor<3xi32>
      %2 = arith.xori %out, %extracted : i32
      linalg.yield %2 : i32
    } -> tensor<1x2xi32>
    return %0 : tensor<1x2xi32>
  }
  transform.named_sequence @__transform_main(%arg0: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match attributes {nestfuzz.chosen} in %arg0 : (!transform.any_op) -> !transform.any_op
    %init_or_alloc_op, %fill_op, %split_linalg_op, %combining_linalg_op = transform.structured.split_reduction %0 {inner_parallel, insert_split_dimension = 1 : i64, split_factor = 3 : i64} : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield 
  }
}
