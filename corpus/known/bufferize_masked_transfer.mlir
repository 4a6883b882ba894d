// One-shot bufferization overlooks the mask operand of a `vector.transfer_write` that spans its
// tensor, and does not copy the cells that it keeps.
// pipeline: builtin.module(one-shot-bufferize{bufferize-function-boundaries=true})
// expect: wrong-result
// signature: one-shot-bufferize.wrong-value
// trigger: pass=one-shot-bufferize wrong-code on-tensor=vector.transfer_write masked=vector.transfer_write !rank-reducing=vector.transfer_write
// affects: 19 20 21 22
func.func @f(%arg0: tensor<2xi32>, %arg1: vector<2xi32>, %arg2: vector<2xi1>) -> (tensor<2xi32>, tensor<2xi32>) {
  %c0 = arith.constant 0 : index
  %0 = vector.transfer_write %arg1, %arg0[%c0], %arg2 : vector<2xi32>, tensor<2xi32>
  return %0, %arg0 : tensor<2xi32>, tensor<2xi32>
}
