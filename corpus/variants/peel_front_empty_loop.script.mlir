// Through `transform.loop.peel`.
// pipeline: builtin.module(transform-interpreter)
// args: 86 1 89
// expect: wrong-result
// signature: transform-loop-peel.wrong-operand
// affects: 19 20 21 22
module attributes {transform.with_named_sequence} {
  func.func @f(%arg0: i32, %arg1: index, %arg2: i32) -> i32 {
    %c1 = arith.constant 1 : index
    %0 = scf.for %arg3 = %c1 to %arg1 step %arg1 iter_args(%arg4 = %arg0) -> (i32) {
      scf.yield %arg2 : i32
    } {nestfuzz.chosen}
    return %0 : i32
  }
  transform.named_sequence @__transform_main(%arg0: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match attributes {nestfuzz.chosen} in %arg0 : (!transform.any_op) -> !transform.any_op
    %1 = transform.cast %0 : !transform.any_op to !transform.op<"scf.for">
    %peeled_loop, %remainder_loop = transform.loop.peel %1 {peel_front = true} : (!transform.op<"scf.for">) -> (!transform.any_op, !transform.any_op)
    transform.yield 
  }
}
