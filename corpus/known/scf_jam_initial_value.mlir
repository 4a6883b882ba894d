// Unroll-and-jam of an `scf.for` starts the copies of an inner carried value from an induction
// value that it defines later.
// pipeline: builtin.module(transform-interpreter)
// expect: invalid-ir
// signature: transform-loop-unroll-and-jam.invalid-operand-does-not-dominate-this-use
// trigger: pass=transform-interpreter op=transform.loop.unroll_and_jam invalid-ir inner-loop-carries at=scf.for+in-loop+carries-index !op=scf.if,scf.execute_region,scf.while,affine.*
// affects: 19 20 21 22
module attributes {transform.with_named_sequence} {
  func.func @f(%arg0: index) {
    %c1 = arith.constant 1 : index
    %c3 = arith.constant 3 : index
    scf.for %arg1 = %c1 to %c3 step %c1 {
      %0 = scf.for %arg2 = %arg0 to %c1 step %c1 iter_args(%arg3 = %arg1) -> (index) {
        %1 = arith.addi %arg0, %arg0 : index
        scf.yield %arg0 : index
      }
    } {nestfuzz.parallel}
    return
  }
  transform.named_sequence @__transform_main(%arg0: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match attributes {nestfuzz.parallel} in %arg0 : (!transform.any_op) -> !transform.any_op
    transform.loop.unroll_and_jam %0 {factor = 4 : i64} : !transform.any_op
    transform.yield 
  }
}
