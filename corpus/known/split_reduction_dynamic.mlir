// Splitting a reduction makes a tensor of dynamic shape without its sizes.
// pipeline: builtin.module(transform-interpreter)
// expect: invalid-ir
// signature: transform-structured-split-reduction.invalid-incorrect-number-of-dynamic-sizes-has-expected
// trigger: pass=transform-interpreter op=transform.structured.split_reduction invalid-ir|crash dynamic-shape=linalg.*
// affects: 19 20 21 22
#map = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2, d3)>
#map1 = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2)>
module attributes {transform.with_named_sequence} {
  func.func @f(%arg0: i32, %arg1: tensor<?x2x2xi32>, %arg2: tensor<?x2x2x2xi32>) {
    %0 = linalg.generic {indexing_maps = [#map, #map, #map, #map1], iterator_types = ["parallel", "parallel", "parallel", "reduction"]} ins(%arg2, %arg2, %arg2 : tensor<?x2x2x2xi32>, tensor<?x2x2x2xi32>, tensor<?x2x2x2xi32>) outs(%arg1 : tensor<?x2x2xi32>) attrs =  {nestfuzz.chosen} {
    ^bb0(%in: i32, %in_0: i32, %in_1: i32, %out: i32):
      %1 = arith.ori %out, %arg0 : i32
      linalg.yield %1 : i32
    } -> tensor<?x2x2xi32>
    return
  }
  transform.named_sequence @__transform_main(%arg0: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match attributes {nestfuzz.chosen} in %arg0 : (!transform.any_op) -> !transform.any_op
    %init_or_alloc_op, %fill_op, %split_linalg_op, %combining_linalg_op = transform.structured.split_reduction %0 {inner_parallel, insert_split_dimension = 3 : i64, split_factor = 2 : i64} : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield 
  }
}
