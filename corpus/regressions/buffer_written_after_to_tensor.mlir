// The tensor may be a copy or a view of the memref, so it is no fault to read it after the write.
// pipeline: builtin.module(func.func(loop-invariant-subset-hoisting))
// expect: inconclusive
func.func @f(%n: index, %M: memref<1xi32>, %T: tensor<1xi32>) -> tensor<1xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%t = %T) -> (tensor<1xi32>) {
    %old = tensor.extract_slice %t[0] [1] [1] : tensor<1xi32> to tensor<1xi32>
    %new = bufferization.to_tensor %M restrict : memref<1xi32> to tensor<1xi32>
    %u = tensor.insert_slice %new into %t[0] [1] [1] : tensor<1xi32> into tensor<1xi32>
    linalg.add ins(%M, %M : memref<1xi32>, memref<1xi32>) outs(%M : memref<1xi32>)
    scf.yield %u : tensor<1xi32>
  }
  return %r : tensor<1xi32>
}
