// Coalescing crashes on an inner `scf.for` that yields its induction variable
// pipeline: builtin.module(func.func(affine-loop-coalescing))
// expect: crash
// signature: affine-loop-coalescing.crash-in-coalesceloops
// trigger: pass=affine-loop-coalescing crash at=scf.for+yields-argument
// trigger: pass=transform-interpreter op=transform.loop.coalesce crash yields-argument
// trigger: pass=affine-loop-coalescing crash at=scf.for+perfect-nest+in-loop+carries-index|integer-variable at=scf.for+in-loop+yields-outer-value
// trigger: pass=transform-interpreter op=transform.loop.coalesce crash at=scf.for+perfect-nest+in-loop+carries-index|integer-variable at=scf.for+in-loop+yields-outer-value
// affects: 19 20 21 22
// upstream: llvm/llvm-project#216903
func.func @f() {
  %c1 = arith.constant 1 : index
  %c0 = arith.constant 0 : index
  %0 = scf.for %arg0 = %c0 to %c1 step %c1 iter_args(%arg1 = %c1) -> (index) {
    %1 = scf.for %arg2 = %c0 to %c1 step %c1 iter_args(%arg3 = %arg1) -> (index) {
      scf.yield %arg2 : index
    }
    scf.yield %1 : index
  }
  return
}
