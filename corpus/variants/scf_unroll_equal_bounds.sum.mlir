// The trip count is known from a sum that does not wrap.
// pipeline: builtin.module(transform-interpreter)
// expect: crash
// affects: 22
!t = !transform.any_op
module attributes {transform.with_named_sequence} {
  func.func @f(%x: index) {
    %c4 = arith.constant 4 : index
    %c1 = arith.constant 1 : index
    %u = arith.addi %x, %c4 overflow<nsw> : index
    scf.for %i = %x to %u step %c1 {
      %2 = arith.addi %x, %x : index
    } {nestfuzz.chosen}
    return
  }
  transform.named_sequence @__transform_main(%root: !t {transform.readonly}) {
    %op = transform.structured.match attributes {nestfuzz.chosen} in %root : (!t) -> !t
    transform.loop.unroll %op {factor = 2} : !t
    transform.yield
  }
}
