// The innermost of three loops yields the middle one's variable.
// pipeline: builtin.module(func.func(affine-loop-coalescing))
// expect: crash
// affects: 22
func.func @f(%n: index) -> index {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c1 = arith.constant 1 : index
  %0 = scf.for %i = %c0 to %c2 step %c1 iter_args(%a = %n) -> (index) {
    %1 = scf.for %j = %c0 to %c2 step %c1 iter_args(%b = %a) -> (index) {
      %2 = scf.for %k = %c0 to %c2 step %c1 iter_args(%d = %b) -> (index) {
        scf.yield %j : index
      }
      scf.yield %2 : index
    }
    scf.yield %1 : index
  }
  return %0 : index
}
