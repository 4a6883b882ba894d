// Packing a dimension that also stands in a sum of an indexing map shifts the elements that are
// read.
// pipeline: builtin.module(transform-interpreter)
// args: 10
// expect: wrong-result
// signature: transform-structured-pack.wrong-address
// trigger: pass=transform-interpreter op=transform.structured.pack wrong-code|invalid-ir compound-map !op=linalg.index !on-buffer=linalg.*
// affects: 19 20 21 22
#map = affine_map<(d0, d1) -> (d0, d0 + d1)>
#map1 = affine_map<(d0, d1) -> (d0, d1)>
module attributes {transform.with_named_sequence} {
  func.func @f(%arg0: tensor<2x3xi32>, %arg1: i32, %arg2: tensor<2x2xi32>) -> tensor<2x2xi32> {
    %0 = arith.muli %arg0, %arg0 : tensor<2x3xi32>
    %1 = linalg.generic {indexing_maps = [#map, #map1, #map1], iterator_types = ["parallel", "parallel"]} ins(%0, %arg2 : tensor<2x3xi32>, tensor<2x2xi32>) outs(%arg2 : tensor<2x2xi32>) attrs =  {nestfuzz.chosen} {
    ^bb0(%in: i32, %in_0: i32, %out: i32):
      %2 = arith.xori %in, %arg1 : i32
      linalg.yield %2 : i32
    } -> tensor<2x2xi32>
    return %1 : tensor<2x2xi32>
  }
  transform.named_sequence @__transform_main(%arg0: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match attributes {nestfuzz.chosen} in %arg0 : (!transform.any_op) -> !transform.any_op
    %1 = transform.structured.pack %0 packed_sizes = [4, 0] : (!transform.any_op) -> !transform.any_op
    transform.yield 
  }
}
