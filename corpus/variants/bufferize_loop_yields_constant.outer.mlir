// The loop yields a tensor from outside, which is then written in place.
// pipeline: builtin.module(one-shot-bufferize{allow-return-allocs-from-loops=true})
// expect: wrong-result
// affects: 22
func.func @f(%arg0: tensor<1xi32>, %arg1: tensor<i32>) -> tensor<1xi32> {
  %c1 = arith.constant 1 : index
  %c0 = arith.constant 0 : index
  %extracted_slice = tensor.extract_slice %arg0[0] [1] [%c1] : tensor<1xi32> to tensor<i32>
  %0 = scf.for %arg2 = %c0 to %c1 step %c1 iter_args(%arg3 = %arg1) -> (tensor<i32>) {
    scf.yield %extracted_slice : tensor<i32>
  }
  %1 = linalg.add ins(%arg1, %arg1 : tensor<i32>, tensor<i32>) outs(%extracted_slice : tensor<i32>) -> tensor<i32>
  %inserted_slice = tensor.insert_slice %0 into %arg0[0] [1] [%c1] : tensor<i32> into tensor<1xi32>
  return %inserted_slice : tensor<1xi32>
}
