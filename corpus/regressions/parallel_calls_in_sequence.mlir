// A call of a parallel loop that is run in sequence does not take the answer of a later, equal call.
// pipeline: builtin.module(func.func(scf-forall-to-for))
// args: 0
// expect: ok
func.func private @event0(i32) -> i32
func.func @f(%arg0: i32) {
  %c1 = arith.constant 1 : index
  %c5 = arith.constant 5 : index
  scf.for %arg1 = %c1 to %c5 step %c1 {
    %0 = func.call @event0(%arg0) : (i32) -> i32
    scf.forall (%arg2) in (%c5) {
      %1 = func.call @event0(%0) : (i32) -> i32
    }
  }
  return
}
