// The body divides by the padding value 0.
// pipeline: builtin.module(transform-interpreter)
// expect: undefined
// affects: 22
!t = !transform.any_op
module attributes {transform.with_named_sequence} {
  func.func @f(%a: tensor<2xi32>, %o: tensor<2xi32>) -> tensor<2xi32> {
    %1 = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} ins(%a : tensor<2xi32>) outs(%o : tensor<2xi32>) attrs = {nestfuzz.chosen} {
    ^bb0(%x: i32, %y: i32):
      %2 = arith.divui %y, %x : i32
      linalg.yield %2 : i32
    } -> tensor<2xi32>
    return %1 : tensor<2xi32>
  }
  transform.named_sequence @__transform_main(%root: !t {transform.readonly}) {
    %op = transform.structured.match attributes {nestfuzz.chosen} in %root : (!t) -> !t
    %0:3 = transform.structured.pad %op pad_to_multiple_of [4] {padding_values = [0 : i32, 0 : i32], padding_dimensions = [0]} : (!t) -> (!t, !t, !t)
    transform.yield
  }
}
