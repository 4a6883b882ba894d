// Range folding multiplies the step by a factor that may not be positive.
// pipeline: builtin.module(func.func(scf-for-loop-range-folding))
// expect: undefined
// signature: scf-for-loop-range-folding.undefined-loop
// trigger: pass=scf-for-loop-range-folding wrong-code non-positive-factor
// upstream: llvm/llvm-project#56235
// affects: 16 19 20 21 22
func.func @f() {
  %c1 = arith.constant 1 : index
  %c-1 = arith.constant -1 : index
  scf.for %arg0 = %c-1 to %c1 step %c1 {
    %0 = arith.muli %arg0, %c-1 : index
  }
  return
}
