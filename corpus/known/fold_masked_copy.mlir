// A transfer of a whole tensor into another is folded to its source, though a mask leaves out
// lanes.
// pipeline: builtin.module(func.func(canonicalize))
// args: 0
// expect: wrong-result
// signature: canonicalize.new-buffer-stale
// trigger: pass=folders,transform-interpreter wrong-code on-tensor=vector.transfer_write on-tensor=vector.transfer_read masked=vector.transfer_* may-feed=vector.transfer_read,vector.mask>vector.transfer_write
// upstream: llvm/llvm-project#192966
// shown by: mlir-runner
// affects: 16 19 20 21 22
func.func @f(%arg0: i32, %arg1: tensor<1xi32>, %arg2: vector<1xi1>, %arg3: tensor<1x1xi32>) -> tensor<1xi32> {
  %c0 = arith.constant 0 : index
  %collapsed = tensor.collapse_shape %arg3 [[0, 1]] : tensor<1x1xi32> into tensor<1xi32>
  %0 = vector.transfer_read %collapsed[%c0], %arg0, %arg2 {in_bounds = [true]} : tensor<1xi32>, vector<1xi32>
  %1 = vector.transfer_write %0, %arg1[%c0] {in_bounds = [true]} : vector<1xi32>, tensor<1xi32>
  return %1 : tensor<1xi32>
}
