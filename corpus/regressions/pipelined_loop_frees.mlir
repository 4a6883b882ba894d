// The pipeliner orders ops by their operands alone, so its tag must not claim a loop that frees what
// it writes.
// pipeline: builtin.module(transform-interpreter)
// args: 10
// expect: inconclusive
module attributes {transform.with_named_sequence} {
  func.func @f(%arg0: i32) {
    %c0_i32 = arith.constant 0 : i32
    %c1 = arith.constant 1 : index
    %c3 = arith.constant 3 : index
    scf.for %arg1 = %c1 to %c3 step %c1 {
      %alloc = memref.alloc() : memref<2xi32>
      %0 = arith.addi %c0_i32, %arg0 : i32
      memref.store %0, %alloc[%c1] : memref<2xi32>
      memref.dealloc %alloc : memref<2xi32>
    } {nestfuzz.streams}
    return
  }
  transform.named_sequence @__transform_main(%arg0: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match attributes {nestfuzz.streams} in %arg0 : (!transform.any_op) -> !transform.any_op
    %1 = transform.cast %0 : !transform.any_op to !transform.op<"scf.for">
    %2 = transform.loop.pipeline %1 {iteration_interval = 3 : i64, read_latency = 5 : i64} : (!transform.op<"scf.for">) -> !transform.any_op
    transform.yield 
  }
}
