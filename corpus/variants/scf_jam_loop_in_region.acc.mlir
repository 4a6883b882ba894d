// The region is that of an `acc.serial`.
// pipeline: builtin.module(transform-interpreter)
// expect: invalid-ir
// affects: 22
!t = !transform.any_op
module attributes {transform.with_named_sequence} {
  func.func @f(%x: i32) {
    %c0 = arith.constant 0 : index
    %c2 = arith.constant 2 : index
    %c1 = arith.constant 1 : index
    scf.for %i = %c0 to %c2 step %c1 {
      acc.serial {
        %0 = scf.for %j = %c0 to %c2 step %c1 iter_args(%a = %x) -> (i32) {
          scf.yield %x : i32
        }
        acc.yield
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
