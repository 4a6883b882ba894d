// The middle loop's variable, through `transform.loop.coalesce`.
// pipeline: builtin.module(transform-interpreter)
// expect: crash
// affects: 22
!t = !transform.any_op
module attributes {transform.with_named_sequence} {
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
    } {nestfuzz.chosen}
    return %0 : index
  }
  transform.named_sequence @__transform_main(%root: !t {transform.readonly}) {
    %op = transform.structured.match attributes {nestfuzz.chosen} in %root : (!t) -> !t
    %0 = transform.loop.coalesce %op : (!t) -> !t
    transform.yield
  }
}
