// Integer range analysis gives the result of an `scf.parallel` no range, and so ignores it where
// values meet.
// pipeline: builtin.module(func.func(int-range-optimizations))
// args: 10
// expect: wrong-result
// signature: int-range-optimizations.wrong-carried-value
// trigger: pass=int-range-optimizations,arith-int-range-narrowing,arith-unsigned-when-equivalent wrong-code op=scf.reduce.return
// shown by: mlir-runner
// affects: 19 20 21 22
func.func @f(%arg0: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c0_i32 = arith.constant 0 : i32
  %c1 = arith.constant 1 : index
  %c1_i32 = arith.constant 1 : i32
  %0 = scf.for %arg1 = %c0 to %c1 step %c1 iter_args(%arg2 = %c1_i32) -> (i32) {
    %1 = scf.parallel (%arg3) = (%c0) to (%c1) step (%c1) init (%arg0) -> i32 {
      scf.reduce(%arg0 : i32) {
      ^bb0(%arg4: i32, %arg5: i32):
        scf.reduce.return %c0_i32 : i32
      }
    }
    scf.yield %1 : i32
  }
  return %0 : i32
}
