// A product of a generic op over a padded dimension is 0.
// pipeline: builtin.module(transform-interpreter)
// expect: wrong-result
// affects: 22
!t = !transform.any_op
module attributes {transform.with_named_sequence} {
  func.func @f(%a: tensor<2xi32>, %o: tensor<i32>) -> tensor<i32> {
    %1 = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> ()>], iterator_types = ["reduction"]} ins(%a : tensor<2xi32>) outs(%o : tensor<i32>) attrs = {nestfuzz.chosen} {
    ^bb0(%x: i32, %y: i32):
      %2 = arith.muli %y, %x : i32
      linalg.yield %2 : i32
    } -> tensor<i32>
    return %1 : tensor<i32>
  }
  transform.named_sequence @__transform_main(%root: !t {transform.readonly}) {
    %op = transform.structured.match attributes {nestfuzz.chosen} in %root : (!t) -> !t
    %0 = transform.structured.pack %op packed_sizes = [4] : (!t) -> !t
    transform.yield
  }
}
