// The slice reaches the branch through an `scf.forall`
// pipeline: builtin.module(one-shot-bufferize{bufferize-function-boundaries=true})
// expect: crash
// affects: 19 20 21 22
func.func @f(%arg0: tensor<1xi32>, %arg1: index, %arg2: index) {
  cf.br ^bb1(%arg2, %arg0, %arg0 : index, tensor<1xi32>, tensor<1xi32>)
^bb1(%0: index, %1: tensor<1xi32>, %2: tensor<1xi32>):  // 2 preds: ^bb0, ^bb2
  %3 = arith.cmpi slt, %0, %arg1 : index
  cf.cond_br %3, ^bb2(%0, %1, %1 : index, tensor<1xi32>, tensor<1xi32>), ^bb3(%1, %1 : tensor<1xi32>, tensor<1xi32>)
^bb2(%4: index, %5: tensor<1xi32>, %6: tensor<1xi32>):  // pred: ^bb1
  %extracted_slice = tensor.extract_slice %5[0] [1] [1] : tensor<1xi32> to tensor<1xi32>
  %7:2 = scf.forall (%arg3) in (1) shared_outs(%arg4 = %5, %arg5 = %extracted_slice) -> (tensor<1xi32>, tensor<1xi32>) {
    scf.forall.in_parallel {
    }
  }
  cf.br ^bb1(%arg1, %7#1, %5 : index, tensor<1xi32>, tensor<1xi32>)
^bb3(%8: tensor<1xi32>, %9: tensor<1xi32>):  // pred: ^bb1
  return
}
