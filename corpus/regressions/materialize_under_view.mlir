// The folded insertion is the view itself, which by then has been overwritten.
// pipeline: builtin.module(func.func(fold-tensor-subset-ops))
// expect: inconclusive
// affects: 20 21 22
func.func @f(%arg0: tensor<1xi32>, %arg1: memref<1xi32>) -> tensor<1xi32> {
  %0 = bufferization.to_tensor %arg1 restrict : memref<1xi32> to tensor<1xi32>
  %1 = tensor.insert_slice %0 into %arg0[0] [1] [1] : tensor<1xi32> into tensor<1xi32>
  bufferization.materialize_in_destination %arg0 in writable %arg1 : (tensor<1xi32>, memref<1xi32>) -> ()
  return %1 : tensor<1xi32>
}
