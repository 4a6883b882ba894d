// A broadcast moves a dimension to another place in the vector
// pipeline: builtin.module(transform-interpreter)
// expect: wrong-result
// affects: 22
#map = affine_map<(d0, d1) -> (d1, 0)>
module attributes {transform.with_named_sequence} {
  func.func @f(%arg0: memref<2x2xi32>, %arg1: i32) attributes {nestfuzz.chosen} {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    affine.for %arg2 = 0 to 2 {
      %0 = vector.transfer_read %arg0[%c0, %c1], %arg1 {in_bounds = [true, true]} : memref<2x2xi32>, vector<2x1xi32>
      %1 = vector.transfer_read %arg0[%c0, %c0], %arg1 {in_bounds = [true, true], permutation_map = #map} : memref<2x2xi32>, vector<2x1xi32>
      %2 = arith.addi %0, %1 : vector<2x1xi32>
      vector.transfer_write %2, %arg0[%c0, %c1] {in_bounds = [true, true]} : vector<2x1xi32>, memref<2x2xi32>
    }
    return
  }
  transform.named_sequence @__transform_main(%arg0: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match attributes {nestfuzz.chosen} in %arg0 : (!transform.any_op) -> !transform.any_op
    %1 = transform.structured.hoist_redundant_vector_transfers %0 {verify_non_zero_trip} : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
