// `loopUnrollJamByFactor` lowers its factor to a trip count of 0, and makes room for -1 copies.
// pipeline: builtin.module(transform-interpreter)
// expect: crash
// signature: transform-loop-unroll-and-jam.crash-in-loopunrolljambyfactor
// trigger: pass=transform-interpreter op=transform.loop.unroll_and_jam crash never-runs
// upstream: llvm/llvm-project#184620
// affects: 19 20 21 22
module attributes {transform.with_named_sequence} {
  func.func @f() {
    %c1 = arith.constant 1 : index
    scf.for %arg0 = %c1 to %c1 step %c1 {
      scf.for %arg1 = %c1 to %c1 step %c1 {
      }
    } {nestfuzz.parallel}
    return
  }
  transform.named_sequence @__transform_main(%arg0: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match attributes {nestfuzz.parallel} in %arg0 : (!transform.any_op) -> !transform.any_op
    transform.loop.unroll_and_jam %0 {factor = 4 : i64} : !transform.any_op
    transform.yield 
  }
}
