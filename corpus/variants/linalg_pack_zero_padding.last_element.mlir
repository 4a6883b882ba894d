// A reduction that keeps its last element takes the padding
// pipeline: builtin.module(transform-interpreter)
// expect: wrong-result
// affects: 22
module attributes {transform.with_named_sequence} {
  func.func @f(%arg0: tensor<1xi32>, %arg1: tensor<i32>) -> tensor<i32> {
    %reduced = linalg.reduce ins(%arg0 : tensor<1xi32>) outs(%arg1 : tensor<i32>) dimensions = [0]  {nestfuzz.chosen}
      (%in: i32, %init: i32) {
        linalg.yield %in : i32
      }
    return %reduced : tensor<i32>
  }
  transform.named_sequence @__transform_main(%arg0: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match attributes {nestfuzz.chosen} in %arg0 : (!transform.any_op) -> !transform.any_op
    %1 = transform.structured.pack %0 packed_sizes = [4] : (!transform.any_op) -> !transform.any_op
    transform.yield 
  }
}
