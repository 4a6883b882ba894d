// One-shot bufferization overwrites a block's argument that is read afterwards, if the write is in
// another block.
// pipeline: builtin.module(one-shot-bufferize{bufferize-function-boundaries=true})
// args: 3
// expect: wrong-result
// signature: one-shot-bufferize.new-buffer-stale
// trigger: pass=one-shot-bufferize wrong-code tensor-leaves-block
// affects: 16 19 20 21 22
func.func @f(%arg0: tensor<1x?xi32>, %arg1: index, %arg2: tensor<1x?xi32>) -> i32 {
  %c0 = arith.constant 0 : index
  cf.br ^bb1(%arg2 : tensor<1x?xi32>)
^bb1(%0: tensor<1x?xi32>):  // pred: ^bb0
  %inserted_slice = tensor.insert_slice %0 into %arg0[0, 0] [1, %arg1] [1, 1] : tensor<1x?xi32> into tensor<1x?xi32>
  %extracted = tensor.extract %arg0[%c0, %c0] : tensor<1x?xi32>
  return %extracted : i32
}
