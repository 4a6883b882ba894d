// The span of one loop overflows, in a script.
// pipeline: builtin.module(transform-interpreter)
// expect: wrong-result
// affects: 22
!t = !transform.any_op
module attributes {transform.with_named_sequence} {
  func.func @f(%m: memref<i8>) {
    %c-100_i8 = arith.constant -100 : i8
    %c100_i8 = arith.constant 100 : i8
    %c50_i8 = arith.constant 50 : i8
    %c0_i8 = arith.constant 0 : i8
    %c2_i8 = arith.constant 2 : i8
    %c1_i8 = arith.constant 1 : i8
    scf.for %i = %c-100_i8 to %c100_i8 step %c50_i8 : i8 {
      scf.for %j = %c0_i8 to %c2_i8 step %c1_i8 : i8 {
        memref.store %i, %m[] : memref<i8>
      }
    } {nestfuzz.chosen}
    return
  }
  transform.named_sequence @__transform_main(%root: !t {transform.readonly}) {
    %op = transform.structured.match attributes {nestfuzz.chosen} in %root : (!t) -> !t
    %0 = transform.loop.coalesce %op : (!t) -> !t
    transform.yield
  }
}
