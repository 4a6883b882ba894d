// The bounds cross only as unsigned numbers.
// pipeline: builtin.module(transform-interpreter)
// expect: crash
// affects: 22
!t = !transform.any_op
module attributes {transform.with_named_sequence} {
  func.func @f(%x: index) {
    %c-127_i8 = arith.constant -127 : i8
    %c126_i8 = arith.constant 126 : i8
    %c1_i8 = arith.constant 1 : i8
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    scf.for unsigned %i = %c-127_i8 to %c126_i8 step %c1_i8 : i8 {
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
