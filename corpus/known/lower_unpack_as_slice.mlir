// `lowerUnPack` makes a slice of an unpack whose tile is not its last dimension.
// pipeline: builtin.module(transform-interpreter)
// expect: invalid-ir
// signature: transform-structured-lower-unpack.invalid-slice-along-dimension-runs-out-of-bounds
// trigger: pass=transform-interpreter op=transform.structured.lower_unpack wrong-code|invalid-ir|crash unit-dimension=linalg.unpack
// affects: 21 22
module attributes {transform.with_named_sequence} {
  func.func @f(%arg0: tensor<1x1x2xi32>, %arg1: tensor<2x1xi32>) -> tensor<2x1xi32> {
    %unpack = linalg.unpack %arg0 inner_dims_pos = [0] inner_tiles = [2] into %arg1 {nestfuzz.chosen} : tensor<1x1x2xi32> -> tensor<2x1xi32>
    return %unpack : tensor<2x1xi32>
  }
  transform.named_sequence @__transform_main(%arg0: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match attributes {nestfuzz.chosen} in %arg0 : (!transform.any_op) -> !transform.any_op
    %1 = transform.cast %0 : !transform.any_op to !transform.op<"linalg.unpack">
    %2:4 = transform.structured.lower_unpack %1 : (!transform.op<"linalg.unpack">) -> (!transform.op<"tensor.empty">, !transform.op<"linalg.transpose">, !transform.op<"tensor.collapse_shape">, !transform.op<"tensor.extract_slice">)
    transform.yield
  }
}
