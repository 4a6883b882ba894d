// A product without columns reads nothing, but an operand of a wrong size still makes it undefined.
// pipeline: builtin.module(transform-interpreter)
// expect: ok
module attributes {transform.with_named_sequence} {
  func.func @f(%a: tensor<?x4xi32>, %b: tensor<4x?xi32>, %c: tensor<4x?xi32>) -> tensor<4x?xi32> {
    %square = tensor.cast %a : tensor<?x4xi32> to tensor<4x4xi32>
    %0 = linalg.matmul ins(%square, %b : tensor<4x4xi32>, tensor<4x?xi32>) outs(%c : tensor<4x?xi32>) -> tensor<4x?xi32>
    return %0 : tensor<4x?xi32>
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
    %1 = transform.structured.pack %0 packed_sizes = [4, 0, 0] : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
