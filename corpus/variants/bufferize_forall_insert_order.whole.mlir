// The source of the second insertion is the shared output that the first one writes.
// pipeline: builtin.module(one-shot-bufferize)
// expect: wrong-result
// affects: 22
func.func @f(%arg0: tensor<1x1xi32>, %arg1: tensor<1x1xi32>) -> tensor<1x1xi32> {
  %0:2 = scf.forall (%arg2) in (1) shared_outs(%arg3 = %arg0, %arg4 = %arg0) -> (tensor<1x1xi32>, tensor<1x1xi32>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %arg1 into %arg3[%arg2, 0] [1, 1] [1, 1] : tensor<1x1xi32> into tensor<1x1xi32>
      tensor.parallel_insert_slice %arg3 into %arg4[%arg2, 0] [1, 1] [1, 1] : tensor<1x1xi32> into tensor<1x1xi32>
    }
  }
  return %0#1 : tensor<1x1xi32>
}
