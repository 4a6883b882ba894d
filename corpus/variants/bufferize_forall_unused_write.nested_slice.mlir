// The write goes to a slice of a slice
// pipeline: builtin.module(one-shot-bufferize{bufferize-function-boundaries=true})
// expect: wrong-result
// affects: 19 20 21 22
func.func @f(%arg0: tensor<2x1x1xi32>) -> tensor<2x1xi32> {
  %cst = arith.constant dense<0> : tensor<1x1x1xi32>
  %c0 = arith.constant 0 : index
  %0:2 = scf.forall (%arg1) in (1) shared_outs(%arg2 = %arg0, %arg3 = %arg0) -> (tensor<2x1x1xi32>, tensor<2x1x1xi32>) {
    %extracted_slice = tensor.extract_slice %arg2[%c0, 0, 0] [2, 1, 1] [1, 1, 1] : tensor<2x1x1xi32> to tensor<2x1x1xi32>
    %extracted_slice_0 = tensor.extract_slice %extracted_slice[%c0, 0, 0] [1, 1, 1] [1, 1, 1] : tensor<2x1x1xi32> to tensor<1x1x1xi32>
    %1 = linalg.add ins(%cst, %cst : tensor<1x1x1xi32>, tensor<1x1x1xi32>) outs(%extracted_slice_0 : tensor<1x1x1xi32>) -> tensor<1x1x1xi32>
    scf.forall.in_parallel {
    }
  }
  %collapsed = tensor.collapse_shape %0#0 [[0], [1, 2]] : tensor<2x1x1xi32> into tensor<2x1xi32>
  return %collapsed : tensor<2x1xi32>
}
