// No loop is needed if nothing reads what is written
// pipeline: builtin.module(one-shot-bufferize{bufferize-function-boundaries=true})
// expect: race
// affects: 19 20 21 22
func.func @f(%arg0: tensor<2x2xi32>, %arg1: tensor<1x2xi32>, %arg2: tensor<1x2xi32>) {
  %0:2 = scf.forall (%arg3) in (2) shared_outs(%arg4 = %arg0, %arg5 = %arg0) -> (tensor<2x2xi32>, tensor<2x2xi32>) {
    %inserted_slice = tensor.insert_slice %arg2 into %arg1[0, 0] [1, 2] [1, 1] : tensor<1x2xi32> into tensor<1x2xi32>
    %1 = linalg.add ins(%arg2, %arg2 : tensor<1x2xi32>, tensor<1x2xi32>) outs(%arg1 : tensor<1x2xi32>) -> tensor<1x2xi32>
    scf.forall.in_parallel {
    }
  }
  return
}
