// Peeling computes the bounds of a loop over `i32` with `affine.apply`.
// pipeline: builtin.module(func.func(scf-for-loop-peeling))
// expect: invalid-ir
// signature: scf-for-loop-peeling.invalid-operand-must-be-variadic-of-index-but-got
// trigger: pass=scf-for-loop-peeling invalid-ir|crash integer-variable
// trigger: pass=transform-interpreter op=transform.loop.peel invalid-ir|crash integer-variable
// upstream: llvm/llvm-project#216631
// affects: 19 20 21 22
func.func @f(%arg0: memref<1xi32>, %arg1: i32) {
  %c0_i32 = arith.constant 0 : i32
  %c0 = arith.constant 0 : index
  scf.for %arg2 = %c0_i32 to %arg1 step %arg1  : i32 {
    memref.store %arg1, %arg0[%c0] : memref<1xi32>
  }
  return
}
