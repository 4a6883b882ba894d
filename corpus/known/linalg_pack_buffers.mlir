// Packing does not refuse an op on memrefs.
// pipeline: builtin.module(transform-interpreter)
// expect: invalid-ir
// signature: transform-structured-pack.invalid-operand-must-be-ranked-tensor-of-any-type
// trigger: pass=transform-interpreter op=transform.structured.pack invalid-ir|crash on-buffer=linalg.*
// upstream: llvm/llvm-project#206011
// affects: 19 20 21 22
#map = affine_map<(d0, d1, d2) -> (d1, d0, d2)>
#map1 = affine_map<(d0, d1, d2) -> (d0, d2, d1)>
#map2 = affine_map<(d0, d1, d2) -> (d0, d1, d2)>
module attributes {transform.with_named_sequence} {
  func.func @f(%arg0: i32, %arg1: memref<1x1x1xi32>) {
    linalg.generic {indexing_maps = [#map, #map1, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%arg1, %arg1 : memref<1x1x1xi32>, memref<1x1x1xi32>) outs(%arg1 : memref<1x1x1xi32>) attrs =  {nestfuzz.chosen} {
    ^bb0(%in: i32, %in_0: i32, %out: i32):
      linalg.yield %arg0 : i32
    }
    return
  }
  transform.named_sequence @__transform_main(%arg0: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match attributes {nestfuzz.chosen} in %arg0 : (!transform.any_op) -> !transform.any_op
    %1 = transform.structured.pack %0 packed_sizes = [1, 0, 1] : (!transform.any_op) -> !transform.any_op
    transform.yield 
  }
}
