// Subset hoisting takes an insertion that is out of bounds out of a loop that does not run.
// pipeline: builtin.module(func.func(loop-invariant-subset-hoisting))
// args: 1
// expect: out-of-bounds
// signature: loop-invariant-subset-hoisting.side-effect-hoisted
// trigger: pass=loop-invariant-subset-hoisting wrong-code may-not-run+dynamic-shape=tensor.*,vector.*|takes-index=tensor.*,vector.* ran-empty-loop
// caveat: The ops on slices of tensors are declared pure.
// affects: 19 20 21 22
func.func @f(%arg0: tensor<1x?xi32>, %arg1: index) {
  %c1 = arith.constant 1 : index
  %0 = scf.for %arg2 = %c1 to %arg1 step %arg1 iter_args(%arg3 = %arg0) -> (tensor<1x?xi32>) {
    %extracted_slice = tensor.extract_slice %arg3[0, 0] [1, %arg1] [1, 1] : tensor<1x?xi32> to tensor<1x?xi32>
    %inserted_slice = tensor.insert_slice %arg0 into %arg3[0, 0] [1, %arg1] [1, 1] : tensor<1x?xi32> into tensor<1x?xi32>
    scf.yield %inserted_slice : tensor<1x?xi32>
  }
  return
}
