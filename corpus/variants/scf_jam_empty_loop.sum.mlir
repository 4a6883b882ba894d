// The trip count is known from a sum that does not wrap.
// pipeline: builtin.module(transform-interpreter)
// expect: crash
// affects: 22
!t = !transform.any_op
module attributes {transform.with_named_sequence} {
  func.func @f(%x: index) {
    %c-1 = arith.constant -1 : index
    %c1 = arith.constant 1 : index
    %c0 = arith.constant 0 : index
    %u = arith.addi %x, %c-1 overflow<nsw> : index
    scf.for %i = %x to %u step %c1 {
      scf.for %j = %c0 to %c1 step %c1 {
      }
    } {nestfuzz.parallel}
    return
  }
  transform.named_sequence @__transform_main(%root: !t {transform.readonly}) {
    %op = transform.structured.match attributes {nestfuzz.parallel} in %root : (!t) -> !t
    transform.loop.unroll_and_jam %op {factor = 2} : !t
    transform.yield
  }
}
