// Coalescing drops the carried values of `affine.for` loops: it erases those in use, or replaces
// them by their initial values
// pipeline: builtin.module(func.func(affine-loop-coalescing))
// expect: invalid-ir
// signature: affine-loop-coalescing.invalid-an-erased-value-is-still-used
// trigger: pass=affine-loop-coalescing crash|invalid-ir|wrong-code at=affine.for+perfect-nest+inner-loop-carries|carries-value
// affects: 19 20 21 22
// upstream: llvm/llvm-project#216455
func.func @f(%arg0: i32) {
  %0 = affine.for %arg1 = 0 to 1 iter_args(%arg2 = %arg0) -> (i32) {
    %1 = affine.for %arg3 = 0 to 1 iter_args(%arg4 = %arg0) -> (i32) {
      affine.yield %arg0 : i32
    }
    affine.yield %1 : i32
  }
  return
}
