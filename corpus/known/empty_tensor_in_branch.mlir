// An empty tensor in a branch is replaced by a slice of that branch's own result
// pipeline: builtin.module(eliminate-empty-tensors)
// expect: invalid-ir
// signature: eliminate-empty-tensors.invalid-operand-does-not-dominate-this-use
// trigger: pass=eliminate-empty-tensors invalid-ir reaches=tensor.empty>scf.yield,affine.yield
// affects: 19 20 21 22
func.func @f(%arg0: i1, %arg1: tensor<1x1xi32>) {
  %0 = scf.if %arg0 -> (tensor<1x1xi32>) {
    scf.yield %arg1 : tensor<1x1xi32>
  } else {
    %1 = tensor.empty() : tensor<1x1xi32>
    scf.yield %1 : tensor<1x1xi32>
  }
  %inserted_slice = tensor.insert_slice %0 into %0[0, 0] [1, 1] [1, 1] : tensor<1x1xi32> into tensor<1x1xi32>
  return
}
