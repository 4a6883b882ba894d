// The loop yields a buffer that is not writable, and the next iteration writes to it.
// pipeline: builtin.module(one-shot-bufferize{bufferize-function-boundaries=true allow-return-allocs-from-loops=true})
// expect: wrong-result
// affects: 22
func.func @f(%arg0: tensor<3x1xi32>, %arg1: memref<3x1xi32>, %arg2: tensor<1x1xi32>) -> tensor<3x1xi32> {
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %0 = scf.for %arg3 = %c1 to %c3 step %c1 iter_args(%arg4 = %arg0) -> (tensor<3x1xi32>) {
    %inserted_slice = tensor.insert_slice %arg2 into %arg4[0, 0] [1, 1] [1, 1] : tensor<1x1xi32> into tensor<3x1xi32>
    %1 = bufferization.to_tensor %arg1 restrict : memref<3x1xi32> to tensor<3x1xi32>
    scf.yield %1 : tensor<3x1xi32>
  }
  return %0 : tensor<3x1xi32>
}
