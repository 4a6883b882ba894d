// The range of `arith.ceildivsi` gives the least integer a positive quotient.
// pipeline: builtin.module(func.func(int-range-optimizations))
// expect: wrong-result
// signature: int-range-optimizations.wrong-value
// trigger: pass=int-range-optimizations,arith-int-range-narrowing,arith-unsigned-when-equivalent wrong-code op=arith.ceildivsi
// upstream: llvm/llvm-project#215696
// shown by: mlir-runner
// affects: 16 20 21 22
func.func @f() -> i32 {
  %c-2147483648_i32 = arith.constant -2147483648 : i32
  %c2_i32 = arith.constant 2 : i32
  %0 = arith.ceildivsi %c-2147483648_i32, %c2_i32 : i32
  return %0 : i32
}
