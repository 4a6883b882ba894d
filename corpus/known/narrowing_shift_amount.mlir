// Range narrowing gives a shift a type that is no wider than its amount.
// pipeline: builtin.module(func.func(arith-int-range-narrowing{int-bitwidths-supported=8}))
// args: 10
// expect: wrong-result
// signature: arith-int-range-narrowing.wrong-operand
// trigger: pass=arith-int-range-narrowing wrong-code op=arith.shli,arith.shrui,arith.shrsi
// upstream: llvm/llvm-project#218191
// affects: 20 21 22
func.func @f(%x: i32) -> i32 {
  %c15_i32 = arith.constant 15 : i32
  %c0_i32 = arith.constant 0 : i32
  %0 = arith.andi %x, %c15_i32 : i32
  %r = arith.shli %c0_i32, %0 : i32
  return %r : i32
}
