// Transfer hoisting misses a write through a memref that a loop carries or a branch gives.
// pipeline: builtin.module(transform-interpreter)
// args: 1
// expect: wrong-result
// signature: transform-structured-hoist-redundant-vector-transfers.side-effect-hoisted
// trigger: pass=transform-interpreter op=transform.structured.hoist_redundant_vector_transfers wrong-code at=scf.for,affine.for+op=vector.transfer_read on-buffer=scf.*,affine.for,affine.if,arith.select,cf.*
// trigger: pass=transform-interpreter op=transform.structured.hoist_redundant_vector_transfers wrong-code at=scf.for,affine.for+op=vector.transfer_read op=memref.get_global aliased-write|op=func.call,opaque.*
// trigger: pass=transform-interpreter op=transform.structured.hoist_redundant_vector_transfers wrong-code at=scf.for,affine.for+op=vector.transfer_read+aliased-write on-buffer=func.call|cells-hold=memref on-buffer=func.return|cells-hold=memref
// shown by: mlir-runner
// affects: 19 20 21 22
module attributes {transform.with_named_sequence} {
  func.func @f(%arg0: memref<4xf32>, %arg1: index) attributes {nestfuzz.chosen} {
    %cst = arith.constant 3.000000e+00 : f32
    %c0 = arith.constant 0 : index
    %c3 = arith.constant 3 : index
    %0 = scf.for %arg2 = %arg1 to %c3 step %arg1 iter_args(%arg3 = %arg0) -> (memref<4xf32>) {
      scf.for %arg4 = %c0 to %c3 step %arg1 {
        %1 = vector.transfer_read %arg0[%arg1], %cst : memref<4xf32>, vector<2xf32>
        %2 = vector.transfer_read %arg0[%arg1], %cst {in_bounds = [true]} : memref<4xf32>, vector<2xf32>
        vector.transfer_write %1, %arg3[%arg2] {in_bounds = [true]} : vector<2xf32>, memref<4xf32>
      }
      scf.yield %arg0 : memref<4xf32>
    }
    return
  }
  transform.named_sequence @__transform_main(%arg0: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match attributes {nestfuzz.chosen} in %arg0 : (!transform.any_op) -> !transform.any_op
    %1 = transform.structured.hoist_redundant_vector_transfers %0 {verify_non_zero_trip} : (!transform.any_op) -> !transform.any_op
    transform.yield 
  }
}
