// Subset hoisting takes the slices of an inner loop for its own, and overlooks a second use of the
// tensor that it carries.
// pipeline: builtin.module(func.func(loop-invariant-subset-hoisting))
// expect: invalid-ir
// signature: loop-invariant-subset-hoisting.invalid-operand-does-not-dominate-this-use
// trigger: pass=loop-invariant-subset-hoisting invalid-ir|wrong-code in-loop+carries-value+on-tensor=scf.for,scf.while,scf.forall !feeds=tensor.insert_slice,vector.transfer_write,scf.for>tensor.extract_slice,vector.transfer_read
// upstream: llvm/llvm-project#188761
// affects: 19 20 21 22
func.func @f(%arg0: tensor<1x1x1xi32>, %arg1: index) {
  %c0 = arith.constant 0 : index
  %0 = scf.for %arg2 = %c0 to %arg1 step %arg1 iter_args(%arg3 = %arg0) -> (tensor<1x1x1xi32>) {
    %extracted_slice = tensor.extract_slice %arg3[0, 0, 0] [1, 1, 1] [1, 1, 1] : tensor<1x1x1xi32> to tensor<1x1x1xi32>
    %1 = scf.for %arg4 = %c0 to %arg1 step %arg1 iter_args(%arg5 = %extracted_slice) -> (tensor<1x1x1xi32>) {
      %extracted_slice_0 = tensor.extract_slice %extracted_slice[0, 0, 0] [1, 1, 1] [1, 1, 1] : tensor<1x1x1xi32> to tensor<1x1x1xi32>
      %2 = linalg.add ins(%arg0, %arg0 : tensor<1x1x1xi32>, tensor<1x1x1xi32>) outs(%arg0 : tensor<1x1x1xi32>) -> tensor<1x1x1xi32>
      %inserted_slice_1 = tensor.insert_slice %2 into %arg5[0, 0, 0] [1, 1, 1] [1, 1, 1] : tensor<1x1x1xi32> into tensor<1x1x1xi32>
      scf.yield %inserted_slice_1 : tensor<1x1x1xi32>
    }
    %inserted_slice = tensor.insert_slice %1 into %arg3[0, 0, 0] [1, 1, 1] [1, 1, 1] : tensor<1x1x1xi32> into tensor<1x1x1xi32>
    scf.yield %inserted_slice : tensor<1x1x1xi32>
  }
  return
}
