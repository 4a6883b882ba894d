// The epilogue of a pipelined loop does not give a result that the loop yields from outside it,
// which stays the initial value if the kernel never runs
// pipeline: builtin.module(transform-interpreter)
// args: 1 89
// expect: wrong-result
// signature: transform-loop-pipeline.wrong-carried-value
// trigger: pass=transform-interpreter op=transform.loop.pipeline wrong-code yields-outer-value
// shown by: mlir-runner
// affects: 19 20 21 22
module attributes {transform.with_named_sequence} {
  func.func @f(%arg0: memref<2xi32>, %arg1: index, %arg2: i32) {
    %c0_i32 = arith.constant 0 : i32
    %c3 = arith.constant 3 : index
    %c-2 = arith.constant -2 : index
    %0 = scf.for %arg3 = %c-2 to %c3 step %c3 iter_args(%arg4 = %arg2) -> (i32) {
      %1 = vector.transfer_read %arg0[%arg1], %arg2 : memref<2xi32>, vector<1xi32>
      %2 = arith.addi %1, %1 : vector<1xi32>
      scf.yield %c0_i32 : i32
    } {nestfuzz.streams}
    memref.store %0, %arg0[%arg1] : memref<2xi32>
    return
  }
  transform.named_sequence @__transform_main(%arg0: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match attributes {nestfuzz.streams} in %arg0 : (!transform.any_op) -> !transform.any_op
    %1 = transform.cast %0 : !transform.any_op to !transform.op<"scf.for">
    %2 = transform.loop.pipeline %1 {iteration_interval = 2 : i64, read_latency = 5 : i64} : (!transform.op<"scf.for">) -> !transform.any_op
    transform.yield 
  }
}
