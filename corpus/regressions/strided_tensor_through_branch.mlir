// The slice has a stride where it is a view, and `to_buffer` may copy it to make it dense.
// pipeline: builtin.module(one-shot-bufferize{unknown-type-conversion=identity-layout-map})
// expect: ok
func.func @f(%arg0: tensor<2x2xi32>, %arg1: index) -> i32 {
  %c0 = arith.constant 0 : index
  %slice = tensor.extract_slice %arg0[0, 0] [2, 1] [1, 1] : tensor<2x2xi32> to tensor<2x1xi32>
  cf.br ^bb1(%slice : tensor<2x1xi32>)
^bb1(%0: tensor<2x1xi32>):
  %1 = tensor.extract %0[%arg1, %c0] : tensor<2x1xi32>
  return %1 : i32
}
