// The bounds cross only as unsigned numbers.
// pipeline: builtin.module(transform-interpreter)
// expect: wrong-result
// affects: 22
!t = !transform.any_op
module attributes {transform.with_named_sequence} {
  func.func @f(%m: memref<1xi8>) {
    %c-127_i8 = arith.constant -127 : i8
    %c126_i8 = arith.constant 126 : i8
    %c1_i8 = arith.constant 1 : i8
    %c0 = arith.constant 0 : index
    scf.for unsigned %i = %c-127_i8 to %c126_i8 step %c1_i8 : i8 {
      scf.for unsigned %j = %c-127_i8 to %c126_i8 step %c1_i8 : i8 {
        memref.store %i, %m[%c0] : memref<1xi8>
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
