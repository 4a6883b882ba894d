// A product over a padded dimension is 0.
// pipeline: builtin.module(transform-interpreter)
// expect: wrong-result
// affects: 22
!t = !transform.any_op
module attributes {transform.with_named_sequence} {
  func.func @f(%a: tensor<2xi32>, %o: tensor<i32>) -> tensor<i32> {
    %1 = linalg.reduce { arith.muli } ins(%a : tensor<2xi32>) outs(%o : tensor<i32>) dimensions = [0] {nestfuzz.chosen}
    return %1 : tensor<i32>
  }
  transform.named_sequence @__transform_main(%root: !t {transform.readonly}) {
    %op = transform.structured.match attributes {nestfuzz.chosen} in %root : (!t) -> !t
    %0 = transform.structured.pack %op packed_sizes = [4] : (!t) -> !t
    transform.yield
  }
}
