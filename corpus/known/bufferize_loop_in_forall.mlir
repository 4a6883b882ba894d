// One-shot bufferization lets each iteration of an `scf.forall` write one outer tensor in place if
// it sees no read of that tensor.
// pipeline: builtin.module(one-shot-bufferize{bufferize-function-boundaries=true allow-return-allocs-from-loops=true})
// args: 10
// expect: race
// signature: one-shot-bufferize.race
// trigger: pass=one-shot-bufferize wrong-code at=scf.forall+on-tensor=scf.for+unread-write=scf.for|feeds=linalg.*,tensor.insert*,vector.transfer_write,scf.for>scf.for
// trigger: pass=one-shot-bufferize wrong-code at=scf.forall+unread-write=linalg.*,tensor.insert*,vector.transfer_write,bufferization.materialize_in_destination !writes-shared-output
// affects: 19 20 21 22
func.func @f(%arg0: tensor<1xi32>, %arg1: tensor<1xi32>, %arg2: i32) {
  %c1 = arith.constant 1 : index
  %c-1 = arith.constant -1 : index
  %c0 = arith.constant 0 : index
  %0:2 = scf.forall (%arg3) in (2) shared_outs(%arg4 = %arg0, %arg5 = %arg0) -> (tensor<1xi32>, tensor<1xi32>) {
    %1 = scf.for %arg6 = %c-1 to %c1 step %c1 iter_args(%arg7 = %arg1) -> (tensor<1xi32>) {
      %inserted_slice = tensor.insert_slice %arg0 into %arg7[%c0] [1] [1] : tensor<1xi32> into tensor<1xi32>
      %inserted = tensor.insert %arg2 into %inserted_slice[%c0] : tensor<1xi32>
      scf.yield %arg0 : tensor<1xi32>
    }
    scf.forall.in_parallel {
    }
  }
  return
}
