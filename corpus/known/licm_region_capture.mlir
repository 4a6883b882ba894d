// `isOpLoopInvariant` does not look at what the region of an `scf` op captures
// pipeline: builtin.module(func.func(affine-loop-invariant-code-motion))
// expect: invalid-ir
// signature: affine-licm.invalid-operand-does-not-dominate-this-use
// trigger: pass=affine-loop-invariant-code-motion invalid-ir at=affine.for+region-captures
// affects: 19 20 21 22
// upstream: llvm/llvm-project#216545
func.func @f(%arg0: memref<1xi32>, %arg1: i1) {
  %0 = affine.for %arg2 = 0 to 1 iter_args(%arg3 = %arg0) -> (memref<1xi32>) {
    %1 = scf.if %arg1 -> (memref<1xi32>) {
      scf.yield %arg3 : memref<1xi32>
    } else {
      scf.yield %arg0 : memref<1xi32>
    }
    affine.yield %arg0 : memref<1xi32>
  }
  return
}
