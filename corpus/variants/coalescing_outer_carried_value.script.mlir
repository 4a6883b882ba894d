// Through `transform.loop.coalesce`.
// pipeline: builtin.module(transform-interpreter)
// args: 3 10
// expect: wrong-result
// signature: transform-loop-coalesce.wrong-carried-value
// affects: 19 20 21 22
module attributes {transform.with_named_sequence} {
  func.func @f(%arg0: index, %arg1: i32) -> index {
    %c1 = arith.constant 1 : index
    %0:2 = scf.for %arg2 = %c1 to %arg0 step %arg0 iter_args(%arg3 = %c1, %arg4 = %arg1) -> (index, i32) {
      %1:2 = scf.for %arg5 = %c1 to %arg0 step %c1 iter_args(%arg6 = %arg3, %arg7 = %arg4) -> (index, i32) {
        %2 = arith.addi %arg3, %arg0 : index
        scf.yield %2, %arg1 : index, i32
      }
      scf.yield %1#0, %1#1 : index, i32
    } {nestfuzz.chosen}
    return %0#0 : index
  }
  transform.named_sequence @__transform_main(%arg0: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match attributes {nestfuzz.chosen} in %arg0 : (!transform.any_op) -> !transform.any_op
    %1 = transform.loop.coalesce %0 : (!transform.any_op) -> !transform.any_op
    transform.yield 
  }
}
