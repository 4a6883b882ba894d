// Integer range analysis crashes on an `affine.for` whose bounds are not plain constants.
// pipeline: builtin.module(func.func(arith-int-range-narrowing))
// expect: crash
// signature: arith-int-range-narrowing.crash-in-integerrangeanalysis-visitnoncontrolflowarguments
// trigger: pass=int-range-optimizations,arith-int-range-narrowing,arith-unsigned-when-equivalent crash takes-index=affine.for
// trigger: pass=int-range-optimizations,arith-int-range-narrowing,arith-unsigned-when-equivalent crash at=affine.for+several-sides|symbolic-bound
// upstream: llvm/llvm-project#180312
// affects: 22
func.func @f(%arg0: index) {
  %c0 = arith.constant 0 : index
  affine.for %arg1 = 0 to %arg0 {
  }
  return
}
