// Range narrowing gives an unsigned division or shift a type in which its operands fit only signed.
// pipeline: builtin.module(func.func(arith-int-range-narrowing{int-bitwidths-supported=16}))
// args: -128
// expect: wrong-result
// signature: arith-int-range-narrowing.wrong-value
// trigger: pass=arith-int-range-narrowing wrong-code op=arith.divui,arith.remui,arith.ceildivui
// trigger: pass=arith-int-range-narrowing wrong-code op=arith.shrui
// shown by: mlir-runner
// affects: 20 21 22
func.func @f(%x: i8) -> i32 {
  %c7_i32 = arith.constant 7 : i32
  %0 = arith.extsi %x : i8 to i32
  %r = arith.remui %0, %c7_i32 : i32
  return %r : i32
}
