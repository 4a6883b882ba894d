// Transfer hoisting moves the division above a call that asserts
// pipeline: builtin.module(transform-interpreter)
// expect: undefined
// affects: 22
module attributes {transform.with_named_sequence} {
  func.func @f(%arg0: i32, %arg1: i1) attributes {nestfuzz.chosen} {
    affine.for %arg2 = 0 to 1 {
      func.call @check(%arg1) : (i1) -> ()
      %0 = arith.floordivsi %arg0, %arg0 : i32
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
