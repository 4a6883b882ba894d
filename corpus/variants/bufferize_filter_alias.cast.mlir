// The op that is left out is a `tensor.cast`.
// pipeline: builtin.module(one-shot-bufferize{dialect-filter=scf,arith,bufferization})
// expect: wrong-result
// affects: 22
func.func @f(%a: tensor<2xi32>, %b: tensor<2xi32>) -> tensor<?xi32> {
  %0 = bufferization.alloc_tensor() copy(%a) : tensor<2xi32>
  %1 = tensor.cast %0 : tensor<2xi32> to tensor<?xi32>
  %2 = bufferization.materialize_in_destination %b in %0 : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %1 : tensor<?xi32>
}
