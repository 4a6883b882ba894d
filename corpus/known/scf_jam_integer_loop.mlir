// Unroll-and-jam of a loop over `i32` computes its step and variable with `index` constants.
// pipeline: builtin.module(transform-interpreter)
// expect: invalid-ir
// signature: transform-loop-unroll-and-jam.invalid-requires-the-same-type-for-all-operands-and
// trigger: pass=transform-interpreter op=transform.loop.unroll_and_jam invalid-ir at=scf.for+integer-variable
// affects: 19 20 21 22
!t = !transform.any_op
module attributes {transform.with_named_sequence} {
  func.func @f() {
    %c0_i32 = arith.constant 0 : i32
    %c2_i32 = arith.constant 2 : i32
    %c1_i32 = arith.constant 1 : i32
    scf.for %i = %c0_i32 to %c2_i32 step %c1_i32 : i32 {
      %0 = arith.addi %i, %i : i32
    } {nestfuzz.parallel}
    return
  }
  transform.named_sequence @__transform_main(%root: !t {transform.readonly}) {
    %op = transform.structured.match attributes {nestfuzz.parallel} in %root : (!t) -> !t
    transform.loop.unroll_and_jam %op {factor = 2} : !t
    transform.yield
  }
}
