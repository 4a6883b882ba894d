// The region is that of an `async.execute`
// pipeline: builtin.module(transform-interpreter)
// expect: invalid-ir
// affects: 22
module attributes {transform.with_named_sequence} {
  func.func @f(%arg0: memref<2xi32>, %arg1: i32) attributes {nestfuzz.chosen} {
    %c0 = arith.constant 0 : index
    affine.for %arg2 = 0 to 2 {
      %0 = vector.transfer_read %arg0[%c0], %arg1 {in_bounds = [true]} : memref<2xi32>, vector<2xi32>
      %token = async.execute {
        %1 = arith.addi %0, %0 : vector<2xi32>
        vector.transfer_write %1, %arg0[%c0] {in_bounds = [true]} : vector<2xi32>, memref<2xi32>
        async.yield
      }
      async.await %token : !async.token
    }
    return
  }
  transform.named_sequence @__transform_main(%arg0: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match attributes {nestfuzz.chosen} in %arg0 : (!transform.any_op) -> !transform.any_op
    %1 = transform.structured.hoist_redundant_vector_transfers %0 {verify_non_zero_trip} : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
