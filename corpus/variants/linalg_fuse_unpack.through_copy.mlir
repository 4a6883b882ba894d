// Another op stands between the two unpacks.
// pipeline: builtin.module(transform-interpreter)
// expect: wrong-result
// affects: 22
!t = !transform.any_op
module attributes {transform.with_named_sequence} {
  func.func @f(%p: tensor<1x1x4x2xi32>, %d: tensor<2x2xi32>, %e: tensor<4xi32>, %o: tensor<4xi32>) -> tensor<4xi32> {
    %0 = linalg.unpack %p inner_dims_pos = [1, 0] inner_tiles = [4, 2] into %d : tensor<1x1x4x2xi32> -> tensor<2x2xi32>
    %3 = linalg.copy ins(%0 : tensor<2x2xi32>) outs(%d : tensor<2x2xi32>) -> tensor<2x2xi32>
    %2 = linalg.unpack %3 inner_dims_pos = [0] inner_tiles = [2] into %e : tensor<2x2xi32> -> tensor<4xi32>
    %1 = linalg.copy {nestfuzz.chosen} ins(%2 : tensor<4xi32>) outs(%o : tensor<4xi32>) -> tensor<4xi32>
    return %1 : tensor<4xi32>
  }
  transform.named_sequence @__transform_main(%root: !t {transform.readonly}) {
    %op = transform.structured.match attributes {nestfuzz.chosen} in %root : (!t) -> !t
    %0:2 = transform.structured.fuse %op tile_sizes [3] : (!t) -> (!t, !t)
    transform.yield
  }
}
