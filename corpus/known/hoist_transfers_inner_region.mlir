// Transfer hoisting takes a write out of an inner region and leaves the value that it writes.
// pipeline: builtin.module(transform-interpreter)
// expect: invalid-ir
// signature: transform-structured-hoist-redundant-vector-transfers.invalid-operand-does-not-dominate-this-use
// trigger: pass=transform-interpreter op=transform.structured.hoist_redundant_vector_transfers invalid-ir at=scf.for,affine.for+op=vector.transfer_read+op=vector.transfer_write+op=affine.for,affine.parallel,affine.if,scf.if,scf.for,scf.execute_region,scf.while,scf.index_switch,scf.parallel,scf.forall,memref.alloca_scope,vector.mask,async.execute,gpu.launch,acc.serial,acc.parallel,acc.kernels
// trigger: pass=transform-interpreter op=transform.structured.hoist_redundant_vector_transfers wrong-code at=scf.if,affine.if,scf.index_switch,scf.while|op=cf.cond_br,cf.switch+op=vector.transfer_write !masked=vector.transfer_* !padded-transfer !on-buffer=scf.*
// trigger: pass=transform-interpreter op=transform.structured.hoist_redundant_vector_transfers wrong-code in-loop+may-not-run+op=vector.transfer_write ran-empty-loop
// affects: 19 20 21 22
module attributes {transform.with_named_sequence} {
  func.func @f(%arg0: memref<2xi32>, %arg1: memref<1xi32>) attributes {nestfuzz.chosen} {
    %c1 = arith.constant 1 : index
    %c0_i32 = arith.constant 0 : i32
    %c0 = arith.constant 0 : index
    scf.for %arg2 = %c0 to %c1 step %c1 {
      %0 = vector.transfer_read %arg0[%c1], %c0_i32 {in_bounds = [true]} : memref<2xi32>, vector<1xi32>
      affine.for %arg3 = 0 to 1 {
        %1 = vector.load %arg1[%c1] : memref<1xi32>, vector<1xi32>
        %2 = arith.xori %0, %1 : vector<1xi32>
        vector.transfer_write %2, %arg0[%c1] {in_bounds = [true]} : vector<1xi32>, memref<2xi32>
      }
    }
    return
  }
  transform.named_sequence @__transform_main(%arg0: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match attributes {nestfuzz.chosen} in %arg0 : (!transform.any_op) -> !transform.any_op
    %1 = transform.structured.hoist_redundant_vector_transfers %0 {verify_non_zero_trip} : (!transform.any_op) -> !transform.any_op
    transform.yield 
  }
}
