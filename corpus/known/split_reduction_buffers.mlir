// Splitting a reduction does not refuse an op on memrefs.
// pipeline: builtin.module(transform-interpreter)
// expect: invalid-ir
// signature: transform-structured-split-reduction.invalid-operand-must-be-tensor-of-any-type-values
// trigger: pass=transform-interpreter op=transform.structured.split_reduction invalid-ir|crash on-buffer=linalg.*
// affects: 19 20 21 22
#map = affine_map<(d0, d1, d2) -> (d0, d1, d2)>
#map1 = affine_map<(d0, d1, d2) -> (d0, d1)>
module attributes {transform.with_named_sequence} {
  func.func @f(%arg0: memref<2x1x2xf32>, %arg1: memref<2x1xf32>) {
    %cst = arith.constant 5.000000e+00 : f32
    linalg.generic {indexing_maps = [#map, #map1], iterator_types = ["parallel", "parallel", "reduction"]} ins(%arg0 : memref<2x1x2xf32>) outs(%arg1 : memref<2x1xf32>) attrs =  {nestfuzz.chosen} {
    ^bb0(%in: f32, %out: f32):
      %0 = arith.maximumf %out, %cst : f32
      linalg.yield %0 : f32
    }
    return
  }
  transform.named_sequence @__transform_main(%arg0: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match attributes {nestfuzz.chosen} in %arg0 : (!transform.any_op) -> !transform.any_op
    %init_or_alloc_op, %fill_op, %split_linalg_op, %combining_linalg_op = transform.structured.split_reduction %0 {inner_parallel, insert_split_dimension = 1 : i64, split_factor = 2 : i64} : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield 
  }
}
