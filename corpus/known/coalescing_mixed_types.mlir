// Coalescing multiplies the bounds of loops of different types.
// pipeline: builtin.module(transform-interpreter)
// expect: invalid-ir
// signature: transform-loop-coalesce.invalid-failed-to-verify-that-all-of-lowerbound-upperbound
// trigger: pass=affine-loop-coalescing invalid-ir at=scf.for+perfect-nest integer-variable
// trigger: pass=transform-interpreter op=transform.loop.coalesce invalid-ir|crash perfect-nest integer-variable
// affects: 19 20 21 22
module attributes {transform.with_named_sequence} {
  func.func @f(%arg0: index) {
    %c1 = arith.constant 1 : index
    %c1_i32 = arith.constant 1 : i32
    %c0_i32 = arith.constant 0 : i32
    %c0 = arith.constant 0 : index
    scf.for %arg1 = %c0_i32 to %c1_i32 step %c1_i32  : i32 {
      scf.for %arg2 = %c0 to %c1 step %arg0 {
      }
    } {nestfuzz.chosen}
    return
  }
  transform.named_sequence @__transform_main(%arg0: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match attributes {nestfuzz.chosen} in %arg0 : (!transform.any_op) -> !transform.any_op
    %1 = transform.loop.coalesce %0 : (!transform.any_op) -> !transform.any_op
    transform.yield 
  }
}
