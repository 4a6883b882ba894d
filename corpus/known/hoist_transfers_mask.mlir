// Transfer hoisting ignores masks.
// pipeline: builtin.module(transform-interpreter)
// args: 2 166420233
// expect: wrong-result
// signature: transform-structured-hoist-redundant-vector-transfers.side-effect-hoisted
// trigger: pass=transform-interpreter op=transform.structured.hoist_redundant_vector_transfers wrong-code at=scf.for,affine.for+op=vector.transfer_read+op=vector.transfer_write+masked=vector.transfer_*
// trigger: pass=transform-interpreter op=transform.structured.hoist_redundant_vector_transfers invalid-ir at=scf.for,affine.for+op=vector.transfer_read+masked=vector.transfer_write+varying=vector.create_mask !op=vector.mask
// shown by: mlir-runner
// affects: 19 20 21 22
module attributes {transform.with_named_sequence} {
  func.func @f(%arg0: memref<3x3x3xf32>, %arg1: index, %arg2: i32, %arg3: vector<3x1xi1>) attributes {nestfuzz.chosen} {
    %cst = arith.constant 3.000000e+00 : f32
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %0 = arith.minsi %arg1, %arg1 : index
    scf.for %arg4 = %c0 to %c1 step %arg1 {
      %1 = vector.transfer_read %arg0[%arg1, %arg1, %arg1], %cst, %arg3 {in_bounds = [false, true]} : memref<3x3x3xf32>, vector<3x1xf32>
      %2 = vector.broadcast %cst : f32 to vector<3x1xf32>
      vector.mask %arg3 { vector.transfer_write %1, %arg0[%arg1, %arg1, %arg1] {in_bounds = [false, true]} : vector<3x1xf32>, memref<3x3x3xf32> } : vector<3x1xi1>
    }
    return
  }
  transform.named_sequence @__transform_main(%arg0: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match attributes {nestfuzz.chosen} in %arg0 : (!transform.any_op) -> !transform.any_op
    %1 = transform.structured.hoist_redundant_vector_transfers %0 {verify_non_zero_trip} : (!transform.any_op) -> !transform.any_op
    transform.yield 
  }
}
