// The slices are the overlapping windows of a convolution.
// pipeline: builtin.module(transform-interpreter)
// expect: wrong-result
// affects: 22
!t = !transform.any_op
module attributes {transform.with_named_sequence} {
  func.func @f(%p: tensor<2x2xi32>, %d: tensor<4xi32>, %k: tensor<2xi32>, %o: tensor<3xi32>) -> tensor<3xi32> {
    %0 = linalg.unpack %p inner_dims_pos = [0] inner_tiles = [2] into %d : tensor<2x2xi32> -> tensor<4xi32>
    %1 = linalg.conv_1d {nestfuzz.chosen} ins(%0, %k : tensor<4xi32>, tensor<2xi32>) outs(%o : tensor<3xi32>) -> tensor<3xi32>
    return %1 : tensor<3xi32>
  }
  transform.named_sequence @__transform_main(%root: !t {transform.readonly}) {
    %op = transform.structured.match attributes {nestfuzz.chosen} in %root : (!t) -> !t
    %0:2 = transform.structured.fuse %op tile_sizes [1] : (!t) -> (!t, !t)
    transform.yield
  }
}
