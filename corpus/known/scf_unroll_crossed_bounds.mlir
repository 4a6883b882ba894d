// `loopUnrollByFactor` divides a negative range as an unsigned number.
// pipeline: builtin.module(transform-interpreter)
// args: 3
// expect: out-of-bounds
// signature: transform-loop-unroll.empty-loop-runs
// trigger: pass=transform-interpreter op=transform.loop.unroll wrong-code bounds-may-cross ran-empty-loop
// affects: 19 20 21 22
module attributes {transform.with_named_sequence} {
  func.func @f(%arg0: index, %arg1: memref<3xi32>) {
    %c2 = arith.constant 2 : index
    %c0 = arith.constant 0 : index
    scf.for %arg2 = %c0 to %arg0 step %c2 {
      scf.for %arg3 = %c2 to %arg2 step %c2 {
        %0 = memref.load %arg1[%arg3] : memref<3xi32>
      } {nestfuzz.chosen}
    }
    return
  }
  transform.named_sequence @__transform_main(%arg0: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match attributes {nestfuzz.chosen} in %arg0 : (!transform.any_op) -> !transform.any_op
    transform.loop.unroll %0 {factor = 5 : i64} : !transform.any_op
    transform.yield 
  }
}
