// The wait is an `async.await`
// pipeline: builtin.module(transform-interpreter)
// expect: race
// affects: 22
module attributes {transform.with_named_sequence} {
  func.func @f(%arg0: memref<2xi32>, %arg1: i32) attributes {nestfuzz.chosen} {
    %c0 = arith.constant 0 : index
    %token = async.execute {
      memref.store %arg1, %arg0[%c0] : memref<2xi32>
      async.yield
    }
    affine.for %arg2 = 0 to 1 {
      async.await %token : !async.token
      %0 = vector.transfer_read %arg0[%c0], %arg1 {in_bounds = [true]} : memref<2xi32>, vector<2xi32>
      %1 = arith.addi %0, %0 : vector<2xi32>
      vector.transfer_write %1, %arg0[%c0] {in_bounds = [true]} : vector<2xi32>, memref<2xi32>
    }
    return
  }
  transform.named_sequence @__transform_main(%arg0: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match attributes {nestfuzz.chosen} in %arg0 : (!transform.any_op) -> !transform.any_op
    %1 = transform.structured.hoist_redundant_vector_transfers %0 {verify_non_zero_trip} : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
