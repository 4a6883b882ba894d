// Hoisting takes two transfers to be disjoint without a look at their permutation maps.
// pipeline: builtin.module(transform-interpreter)
// args: 0
// expect: wrong-result
// signature: transform-structured-hoist-redundant-vector-transfers.side-effect-hoisted
// trigger: pass=transform-interpreter op=transform.structured.hoist_redundant_vector_transfers wrong-code at=scf.for,affine.for+op=vector.transfer_read+op=vector.transfer_write+permuted-map|gapped-map|compound-map !masked=vector.transfer_* !padded-transfer
// shown by: mlir-runner
// affects: 19 20 21 22
#map = affine_map<(d0, d1, d2) -> (d2, d0)>
#map1 = affine_map<()[s0] -> (s0 + 1)>
module attributes {transform.with_named_sequence} {
  func.func @f(%arg0: memref<2x1x2xi32>, %arg1: index) attributes {nestfuzz.chosen} {
    %c0_i32 = arith.constant 0 : i32
    %c1 = arith.constant 1 : index
    %c3 = arith.constant 3 : index
    scf.for %arg2 = %c1 to %c3 step %c1 {
      %0 = vector.transfer_read %arg0[%arg1, %arg1, %arg1], %c0_i32 {in_bounds = [true, true], permutation_map = #map} : memref<2x1x2xi32>, vector<1x2xi32>
      %1 = affine.apply #map1()[%arg1]
      %2 = vector.transfer_read %arg0[%1, %arg1, %arg1], %c0_i32 {in_bounds = [true, true]} : memref<2x1x2xi32>, vector<1x2xi32>
      %3 = arith.addi %0, %2 : vector<1x2xi32>
      vector.transfer_write %3, %arg0[%arg1, %arg1, %arg1] {in_bounds = [true, true], permutation_map = #map} : vector<1x2xi32>, memref<2x1x2xi32>
    }
    return
  }
  transform.named_sequence @__transform_main(%arg0: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match attributes {nestfuzz.chosen} in %arg0 : (!transform.any_op) -> !transform.any_op
    %1 = transform.structured.hoist_redundant_vector_transfers %0 {verify_non_zero_trip} : (!transform.any_op) -> !transform.any_op
    transform.yield 
  }
}
