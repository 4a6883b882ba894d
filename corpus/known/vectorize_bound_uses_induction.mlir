// The vectoriser keeps an erased induction variable in an inner bound
// pipeline: builtin.module(func.func(affine-super-vectorize{virtual-vector-size=1}))
// expect: invalid-ir
// signature: affine-super-vectorize.invalid-an-erased-value-is-still-used
// trigger: pass=affine-super-vectorize crash|invalid-ir plain-loop+op=affine.for inner-bound-varies
// affects: 19 20 21 22
// upstream: llvm/llvm-project#121321
func.func @f(%arg0: i32) {
  affine.for %arg1 = 0 to 1 {
    %0 = affine.for %arg2 = 0 to affine_map<(d0) -> (1)>(%arg1) iter_args(%arg3 = %arg0) -> (i32) {
      affine.yield %arg0 : i32
    }
  }
  return
}
