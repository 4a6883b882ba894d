// The op that is left out is a branch.
// pipeline: builtin.module(one-shot-bufferize{dialect-filter=tensor,linalg,bufferization})
// args: 1 false 10
// expect: wrong-result
// affects: 22
func.func @f(%arg0: tensor<1x1xi32>, %arg1: index, %arg2: i1, %arg3: i32) -> tensor<1x1xi32> {
  %c0 = arith.constant 0 : index
  %0 = linalg.matmul ins(%arg0, %arg0 : tensor<1x1xi32>, tensor<1x1xi32>) outs(%arg0 : tensor<1x1xi32>) -> tensor<1x1xi32>
  cf.br ^bb1(%c0, %arg0, %0 : index, tensor<1x1xi32>, tensor<1x1xi32>)
^bb1(%1: index, %2: tensor<1x1xi32>, %3: tensor<1x1xi32>):  // 2 preds: ^bb0, ^bb2
  %4 = arith.cmpi slt, %1, %arg1 : index
  cf.cond_br %4, ^bb2(%1, %2, %3 : index, tensor<1x1xi32>, tensor<1x1xi32>), ^bb3(%2, %3 : tensor<1x1xi32>, tensor<1x1xi32>)
^bb2(%5: index, %6: tensor<1x1xi32>, %7: tensor<1x1xi32>):  // pred: ^bb1
  scf.if %arg2 {
  } else {
    %inserted = tensor.insert %arg3 into %0[%5, %5] : tensor<1x1xi32>
  }
  cf.br ^bb1(%arg1, %6, %7 : index, tensor<1x1xi32>, tensor<1x1xi32>)
^bb3(%8: tensor<1x1xi32>, %9: tensor<1x1xi32>):  // pred: ^bb1
  return %9 : tensor<1x1xi32>
}
