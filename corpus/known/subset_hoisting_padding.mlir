// Subset hoisting carries lanes that are out of bounds, which a write would drop and a read would
// pad.
// pipeline: builtin.module(func.func(loop-invariant-subset-hoisting))
// expect: wrong-result
// signature: loop-invariant-subset-hoisting.side-effect-hoisted
// trigger: pass=loop-invariant-subset-hoisting wrong-code at=scf.for+on-tensor=vector.transfer_read+on-tensor=vector.transfer_write+padded-transfer !masked=vector.transfer_* !permuted-map !ran-empty-loop !feeds=tensor.insert_slice,vector.transfer_write>vector.transfer_read
// shown by: mlir-runner
// affects: 19 20 21 22
func.func @f(%a: tensor<1xi32>, %x: i32) -> vector<2xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %z = arith.constant dense<0> : vector<2xi32>
  %0:2 = scf.for %i = %c0 to %c2 step %c1 iter_args(%t = %a, %l = %z) -> (tensor<1xi32>, vector<2xi32>) {
    %s = vector.transfer_read %t[%c0], %x : tensor<1xi32>, vector<2xi32>
    %d = arith.addi %s, %s : vector<2xi32>
    %v = vector.transfer_write %d, %t[%c0] : vector<2xi32>, tensor<1xi32>
    scf.yield %v, %s : tensor<1xi32>, vector<2xi32>
  }
  return %0#1 : vector<2xi32>
}
