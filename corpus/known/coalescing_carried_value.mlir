// Coalescing erases affine.for loops whose carried values are in use.
// pipeline: builtin.module(func.func(affine-loop-coalescing))
// expect: invalid-ir
// signature: affine-loop-coalescing.invalid-an-erased-value-is-still-used
// affects: 19 22
// upstream: llvm/llvm-project#216455
func.func @f() {
  %c0_i32 = arith.constant 0 : i32
  affine.for %arg0 = 0 to 1 {
    %0 = affine.for %arg1 = 0 to 1 iter_args(%arg2 = %c0_i32) -> (i32) {
      %1 = arith.maxui %arg2, %c0_i32 : i32
      affine.yield %c0_i32 : i32
    }
  }
  return
}
