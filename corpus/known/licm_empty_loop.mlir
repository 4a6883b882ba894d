// `runOnAffineForOp` hoists loads and stores out of a loop that may not run
// pipeline: builtin.module(func.func(affine-loop-invariant-code-motion))
// args: 0 0
// expect: wrong-result
// signature: affine-licm.store-from-empty-loop
// trigger: pass=affine-loop-invariant-code-motion wrong-code may-not-run+invariant-access ran-empty-loop
// shown by: mlir-runner
// affects: 16 19 20 21 22
// upstream: llvm/llvm-project#128273
func.func @f(%arg0: memref<1xi32>, %arg1: i32, %arg2: index) {
  affine.for %arg3 = 0 to %arg2 {
    affine.store %arg1, %arg0[0] : memref<1xi32>
  }
  return
}
