// `loopUnrollByFactor` takes the bounds and the step of a loop with a known trip count to be
// constants.
// pipeline: builtin.module(transform-interpreter)
// expect: crash
// signature: transform-loop-unroll.crash-in-loopunrollbyfactor
// trigger: pass=transform-interpreter op=transform.loop.unroll crash never-runs
// trigger: pass=transform-interpreter op=transform.loop.unroll crash fixed-span+symbolic-bound
// upstream: llvm/llvm-project#217392
// affects: 21 22
module attributes {transform.with_named_sequence} {
  func.func @f(%arg0: index) {
    scf.for %arg1 = %arg0 to %arg0 step %arg0 {
      %0 = arith.addi %arg0, %arg0 : index
    } {nestfuzz.chosen}
    return
  }
  transform.named_sequence @__transform_main(%arg0: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match attributes {nestfuzz.chosen} in %arg0 : (!transform.any_op) -> !transform.any_op
    transform.loop.unroll %0 {factor = 2 : i64} : !transform.any_op
    transform.yield 
  }
}
