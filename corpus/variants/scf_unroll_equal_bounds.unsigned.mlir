// The bounds cross only as unsigned numbers.
// pipeline: builtin.module(transform-interpreter)
// expect: crash
// affects: 22
!t = !transform.any_op
module attributes {transform.with_named_sequence} {
  func.func @f(%x: i32) {
    %c-1_i32 = arith.constant -1 : i32
    %c1_i32 = arith.constant 1 : i32
    scf.for unsigned %i = %c-1_i32 to %c1_i32 step %x : i32 {
      %2 = arith.addi %x, %x : i32
    } {nestfuzz.chosen}
    return
  }
  transform.named_sequence @__transform_main(%root: !t {transform.readonly}) {
    %op = transform.structured.match attributes {nestfuzz.chosen} in %root : (!t) -> !t
    transform.loop.unroll %op {factor = 2} : !t
    transform.yield
  }
}
