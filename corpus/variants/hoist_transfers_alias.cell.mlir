// The other memref is loaded from a cell
// pipeline: builtin.module(transform-interpreter)
// expect: wrong-result
// affects: 22
module attributes {transform.with_named_sequence} {
  func.func @f(%arg0: memref<2xi32>, %arg1: i32) attributes {nestfuzz.chosen} {
    %c0 = arith.constant 0 : index
    %alloca = memref.alloca() : memref<memref<2xi32>>
    memref.store %arg0, %alloca[] : memref<memref<2xi32>>
    %0 = memref.load %alloca[] : memref<memref<2xi32>>
    affine.for %arg2 = 0 to 2 {
      %1 = vector.transfer_read %arg0[%c0], %arg1 {in_bounds = [true]} : memref<2xi32>, vector<2xi32>
      %2 = arith.addi %1, %1 : vector<2xi32>
      vector.transfer_write %2, %arg0[%c0] {in_bounds = [true]} : vector<2xi32>, memref<2xi32>
      memref.store %arg1, %0[%c0] : memref<2xi32>
    }
    return
  }
  transform.named_sequence @__transform_main(%arg0: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match attributes {nestfuzz.chosen} in %arg0 : (!transform.any_op) -> !transform.any_op
    %1 = transform.structured.hoist_redundant_vector_transfers %0 {verify_non_zero_trip} : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
