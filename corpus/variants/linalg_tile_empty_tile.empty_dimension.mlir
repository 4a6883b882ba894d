// The scaled dimension is not tiled, and its dynamic size is 0.
// pipeline: builtin.module(transform-interpreter)
// expect: undefined
// affects: 22
!t = !transform.any_op
module attributes {transform.with_named_sequence} {
  func.func @f(%a: tensor<?xi32>, %o: tensor<2x?xi32>) -> tensor<2x?xi32> {
    %1 = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d1 * 2)>, affine_map<(d0, d1) -> (d0, d1)>], iterator_types = ["parallel", "parallel"]} ins(%a : tensor<?xi32>) outs(%o : tensor<2x?xi32>) attrs = {nestfuzz.chosen} {
    ^bb0(%x: i32, %y: i32):
      linalg.yield %x : i32
    } -> tensor<2x?xi32>
    return %1 : tensor<2x?xi32>
  }
  transform.named_sequence @__transform_main(%root: !t {transform.readonly}) {
    %op = transform.structured.match attributes {nestfuzz.chosen} in %root : (!t) -> !t
    %t:2 = transform.structured.tile_using_for %op tile_sizes [1, 0] : (!t) -> (!t, !t)
    transform.yield
  }
}
