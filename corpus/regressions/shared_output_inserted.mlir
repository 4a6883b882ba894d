// The slice folds to the shared output, whose value the first insertion does not change.
// pipeline: builtin.module(func.func(int-range-optimizations))
// expect: ok
func.func @f(%arg0: tensor<1x1xi32>, %arg1: tensor<1x1xi32>) -> tensor<1x1xi32> {
  %0:2 = scf.forall (%arg2) in (1) shared_outs(%arg3 = %arg0, %arg4 = %arg0) -> (tensor<1x1xi32>, tensor<1x1xi32>) {
    %extracted_slice = tensor.extract_slice %arg3[%arg2, 0] [1, 1] [1, 1] : tensor<1x1xi32> to tensor<1x1xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %arg1 into %arg3[%arg2, 0] [1, 1] [1, 1] : tensor<1x1xi32> into tensor<1x1xi32>
      tensor.parallel_insert_slice %extracted_slice into %arg4[%arg2, 0] [1, 1] [1, 1] : tensor<1x1xi32> into tensor<1x1xi32>
    }
  }
  return %0#1 : tensor<1x1xi32>
}
