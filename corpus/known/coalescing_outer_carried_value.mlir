// Coalescing confuses the carried value of an outer `scf.for` with the inner one's
// pipeline: builtin.module(func.func(affine-loop-coalescing))
// args: 10
// expect: wrong-result
// signature: affine-loop-coalescing.wrong-operand
// trigger: pass=affine-loop-coalescing wrong-code at=scf.for+perfect-nest+carried-value-captured
// trigger: pass=transform-interpreter op=transform.loop.coalesce wrong-code perfect-nest+carried-value-captured
// shown by: mlir-runner
// affects: 19 20 21 22
// upstream: llvm/llvm-project#216289
func.func @f(%arg0: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %0 = scf.for %arg1 = %c0 to %c1 step %c1 iter_args(%arg2 = %arg0) -> (i32) {
    %1 = scf.for %arg3 = %c0 to %c2 step %c1 iter_args(%arg4 = %arg2) -> (i32) {
      %2 = arith.subi %arg0, %arg2 : i32
      scf.yield %2 : i32
    }
    scf.yield %1 : i32
  }
  return %0 : i32
}
