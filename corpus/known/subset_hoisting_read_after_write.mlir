// Subset hoisting pairs an extraction with an insertion above it, so it reads the value of the
// iteration before.
// pipeline: builtin.module(func.func(loop-invariant-subset-hoisting))
// expect: wrong-result
// signature: loop-invariant-subset-hoisting.side-effect-hoisted
// trigger: pass=loop-invariant-subset-hoisting wrong-code at=scf.for+feeds=tensor.insert_slice,vector.transfer_write>tensor.extract_slice,vector.transfer_read !ran-empty-loop
// trigger: pass=loop-invariant-subset-hoisting wrong-code at=scf.for+feeds=tensor.insert_slice,vector.transfer_write>scf.for+feeds=scf.for>tensor.extract_slice,vector.transfer_read !ran-empty-loop
// shown by: mlir-runner
// affects: 19 20 21 22
func.func @f(%a: tensor<2xi32>, %b: tensor<1xi32>) -> tensor<2xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %0 = scf.for %i = %c0 to %c1 step %c1 iter_args(%t = %a) -> tensor<2xi32> {
    %w = tensor.insert_slice %b into %t[0] [1] [1] : tensor<1xi32> into tensor<2xi32>
    %s = tensor.extract_slice %w[0] [1] [1] : tensor<2xi32> to tensor<1xi32>
    %v = tensor.insert_slice %s into %w[1] [1] [1] : tensor<1xi32> into tensor<2xi32>
    scf.yield %v : tensor<2xi32>
  }
  return %0 : tensor<2xi32>
}
