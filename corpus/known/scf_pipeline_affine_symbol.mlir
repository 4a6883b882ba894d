// Pipelining makes a carried value of an affine symbol.
// pipeline: builtin.module(transform-interpreter)
// expect: invalid-ir
// signature: transform-loop-pipeline.invalid-operand-cannot-be-used-as-symbol
// trigger: pass=transform-interpreter op=transform.loop.pipeline invalid-ir at=scf.for+computed-operand
// trigger: pass=transform-interpreter op=transform.loop.pipeline invalid-ir at=scf.for+op=arith.constant+feeds=arith.constant>affine.*
// affects: 19 20 21 22
#map = affine_map<(d0) -> (0)>
module attributes {transform.with_named_sequence} {
  func.func @f(%arg0: memref<1xi32>) {
    %c2 = arith.constant 2 : index
    %c0 = arith.constant 0 : index
    scf.for %arg1 = %c0 to %c2 step %c2 {
      %0 = affine.apply #map(%c2)
      %1 = memref.load %arg0[%0] : memref<1xi32>
      affine.store %1, %arg0[symbol(%0)] : memref<1xi32>
    } {nestfuzz.streams}
    return
  }
  transform.named_sequence @__transform_main(%arg0: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match attributes {nestfuzz.streams} in %arg0 : (!transform.any_op) -> !transform.any_op
    %1 = transform.cast %0 : !transform.any_op to !transform.op<"scf.for">
    %2 = transform.loop.pipeline %1 {iteration_interval = 3 : i64, read_latency = 4 : i64} : (!transform.op<"scf.for">) -> !transform.any_op
    transform.yield 
  }
}
