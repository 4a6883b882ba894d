// Subset hoisting ignores the masks of the transfers that it pairs.
// pipeline: builtin.module(func.func(loop-invariant-subset-hoisting))
// expect: wrong-result
// signature: loop-invariant-subset-hoisting.side-effect-hoisted
// trigger: pass=loop-invariant-subset-hoisting wrong-code at=scf.for+on-tensor=vector.transfer_read+on-tensor=vector.transfer_write+masked=vector.transfer_* !feeds=tensor.insert_slice,vector.transfer_write>vector.transfer_read
// shown by: mlir-runner
// affects: 19 20 21 22
func.func @f(%a: tensor<2xi32>, %m: vector<2xi1>, %x: i32) -> tensor<2xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %0 = scf.for %i = %c0 to %c2 step %c1 iter_args(%t = %a) -> tensor<2xi32> {
    %s = vector.transfer_read %t[%c0], %x, %m {in_bounds = [true]} : tensor<2xi32>, vector<2xi32>
    %d = arith.addi %s, %s : vector<2xi32>
    %v = vector.transfer_write %d, %t[%c0] {in_bounds = [true]} : vector<2xi32>, tensor<2xi32>
    scf.yield %v : tensor<2xi32>
  }
  return %0 : tensor<2xi32>
}
