// The assertion is in a callee
// pipeline: builtin.module(transform-interpreter)
// expect: out-of-bounds
// affects: 22
module attributes {transform.with_named_sequence} {
  func.func @f(%arg0: memref<2xi32>, %arg1: index, %arg2: i32, %arg3: i1) attributes {nestfuzz.chosen} {
    affine.for %arg4 = 0 to 1 {
      func.call @check(%arg3) : (i1) -> ()
      %0 = vector.transfer_read %arg0[%arg1], %arg2 {in_bounds = [true]} : memref<2xi32>, vector<2xi32>
    }
    return
  }
  func.func private @check(%arg0: i1) {
    cf.assert %arg0, "failed"
    return
  }
  transform.named_sequence @__transform_main(%arg0: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match attributes {nestfuzz.chosen} in %arg0 : (!transform.any_op) -> !transform.any_op
    %1 = transform.structured.hoist_redundant_vector_transfers %0 {verify_non_zero_trip} : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
