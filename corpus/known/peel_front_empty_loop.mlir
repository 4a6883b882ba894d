// `peelForLoopFirstIteration` runs the first iteration of a loop that has none.
// pipeline: builtin.module(func.func(scf-for-loop-peeling{peel-front=true}))
// args: 1 17
// expect: wrong-result
// signature: scf-for-loop-peeling.empty-loop-runs
// trigger: pass=scf-for-loop-peeling wrong-code option=peel-front may-not-run ran-empty-loop
// trigger: pass=transform-interpreter op=transform.loop.peel wrong-code attribute=peel_front may-not-run ran-empty-loop
// upstream: llvm/llvm-project#223232
// shown by: mlir-runner
// affects: 19 20 21 22
func.func @f(%arg0: index, %arg1: i32, %arg2: memref<4xi32>) {
  %c1 = arith.constant 1 : index
  scf.for %arg3 = %c1 to %arg0 step %arg0 {
    memref.store %arg1, %arg2[%arg0] : memref<4xi32>
  }
  return
}
