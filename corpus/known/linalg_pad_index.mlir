// Padding runs the body on the padding, where it looks an element up past the end or divides by 0.
// pipeline: builtin.module(transform-interpreter)
// args: 10
// expect: out-of-bounds
// signature: transform-structured-pad.out-of-bounds
// trigger: pass=transform-interpreter op=transform.structured.pad wrong-code op=linalg.index op=tensor.extract
// trigger: pass=transform-interpreter op=transform.structured.pad wrong-code op=arith.divsi,arith.divui,arith.remsi,arith.remui,arith.ceildiv*,arith.floordivsi !compound-map
// caveat: The transform may be meant to leave to its caller that the body is safe on padding.
// affects: 19 20 21 22
#map = affine_map<(d0, d1, d2) -> (d0, d2)>
#map1 = affine_map<(d0, d1, d2) -> (d2, d1)>
#map2 = affine_map<(d0, d1, d2) -> (d0, d1)>
module attributes {transform.with_named_sequence} {
  func.func @f(%arg0: tensor<3x1xf32>, %arg1: tensor<1x1xf32>, %arg2: tensor<1xf32>, %arg3: f32, %arg4: tensor<1x3xf32>) {
    %0 = linalg.generic {indexing_maps = [#map, #map1, #map2], iterator_types = ["parallel", "parallel", "reduction"]} ins(%arg4, %arg0 : tensor<1x3xf32>, tensor<3x1xf32>) outs(%arg1 : tensor<1x1xf32>) attrs =  {nestfuzz.chosen} {
    ^bb0(%in: f32, %in_0: f32, %out: f32):
      %1 = linalg.index 0 : index
      %extracted = tensor.extract %arg2[%1] : tensor<1xf32>
      linalg.yield %arg3 : f32
    } -> tensor<1x1xf32>
    return
  }
  transform.named_sequence @__transform_main(%arg0: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match attributes {nestfuzz.chosen} in %arg0 : (!transform.any_op) -> !transform.any_op
    %padded, %pad, %copy = transform.structured.pad %0 pad_to_multiple_of [3, 4] {padding_dimensions = [0, 1], padding_values = [0.000000e+00 : f32, 0.000000e+00 : f32, 0.000000e+00 : f32]} : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield 
  }
}
