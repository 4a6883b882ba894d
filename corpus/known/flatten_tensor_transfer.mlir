// `flatten-memref` takes the tensor of a vector transfer for a memref.
// pipeline: builtin.module(func.func(flatten-memref))
// expect: crash
// signature: flatten-memref.crash-in-memreflayoutattrinterface-isidentity
// trigger: pass=flatten-memref crash on-tensor=vector.transfer_read,vector.transfer_write
// affects: 21 22
func.func @f(%arg0: tensor<1x1xi32>, %arg1: vector<1xi32>) -> tensor<1x1xi32> {
  %c0 = arith.constant 0 : index
  %0 = vector.transfer_write %arg1, %arg0[%c0, %c0] : vector<1xi32>, tensor<1x1xi32>
  return %0 : tensor<1x1xi32>
}
