// The argument reaches the later block through a select.
// pipeline: builtin.module(one-shot-bufferize)
// args: true 3
// expect: wrong-result
// affects: 22
func.func @f(%arg0: tensor<1x1xi32>, %arg1: i1, %arg2: index, %arg3: tensor<1x1xi32>) -> tensor<1x1xi32> {
  %c0 = arith.constant 0 : index
  %0 = arith.select %arg1, %arg0, %arg0 : tensor<1x1xi32>
  cf.br ^bb1(%c0, %arg0 : index, tensor<1x1xi32>)
^bb1(%1: index, %2: tensor<1x1xi32>):  // 2 preds: ^bb0, ^bb2
  %3 = arith.cmpi slt, %1, %arg2 : index
  cf.cond_br %3, ^bb2(%1, %2 : index, tensor<1x1xi32>), ^bb3(%2 : tensor<1x1xi32>)
^bb2(%4: index, %5: tensor<1x1xi32>):  // pred: ^bb1
  %inserted_slice = tensor.insert_slice %arg3 into %0[0, 0] [1, 1] [1, 1] : tensor<1x1xi32> into tensor<1x1xi32>
  %extracted_slice = tensor.extract_slice %0[%4, 0] [1, 1] [1, 1] : tensor<1x1xi32> to tensor<1x1xi32>
  %6 = linalg.add ins(%extracted_slice, %5 : tensor<1x1xi32>, tensor<1x1xi32>) outs(%5 : tensor<1x1xi32>) -> tensor<1x1xi32>
  cf.br ^bb1(%arg2, %6 : index, tensor<1x1xi32>)
^bb3(%7: tensor<1x1xi32>):  // pred: ^bb1
  return %7 : tensor<1x1xi32>
}
