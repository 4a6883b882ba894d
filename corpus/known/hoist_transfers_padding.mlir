// Transfer hoisting carries lanes that are out of bounds, which a write would drop and a read would
// pad.
// pipeline: builtin.module(transform-interpreter)
// expect: wrong-result
// signature: transform-structured-hoist-redundant-vector-transfers.side-effect-hoisted
// trigger: pass=transform-interpreter op=transform.structured.hoist_redundant_vector_transfers wrong-code at=scf.for,affine.for+op=vector.transfer_read+op=vector.transfer_write+padded-transfer !masked=vector.transfer_* !on-buffer=scf.*
// shown by: mlir-runner
// affects: 19 20 21 22
#map = affine_map<(d0, d1, d2) -> (d0)>
module attributes {transform.with_named_sequence} {
  func.func @f(%arg0: memref<2x2x2xi32>, %arg1: memref<2xi32>) attributes {nestfuzz.chosen} {
    %c3 = arith.constant 3 : index
    %c1 = arith.constant 1 : index
    %c1_i32 = arith.constant 1 : i32
    scf.for %arg2 = %c1 to %c3 step %c1 {
      %0 = vector.transfer_read %arg0[%c1, %c1, %c1], %c1_i32 {permutation_map = #map} : memref<2x2x2xi32>, vector<2xi32>
      %1 = vector.reduction <or>, %0 : vector<2xi32> into i32
      memref.store %1, %arg1[%c1] : memref<2xi32>
      %2 = arith.addi %0, %0 : vector<2xi32>
      vector.transfer_write %2, %arg0[%c1, %c1, %c1] {permutation_map = #map} : vector<2xi32>, memref<2x2x2xi32>
    }
    return
  }
  transform.named_sequence @__transform_main(%arg0: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match attributes {nestfuzz.chosen} in %arg0 : (!transform.any_op) -> !transform.any_op
    %1 = transform.structured.hoist_redundant_vector_transfers %0 {verify_non_zero_trip} : (!transform.any_op) -> !transform.any_op
    transform.yield 
  }
}
