// Range narrowing keeps `nsw` on an op whose values fit the new type only unsigned.
// pipeline: builtin.module(func.func(arith-int-range-narrowing{int-bitwidths-supported=8}))
// args: 10
// expect: wrong-result
// signature: arith-int-range-narrowing.wrong-operand
// trigger: pass=arith-int-range-narrowing wrong-code no-signed-wrap=arith.addi,arith.subi,arith.muli,arith.shli
// affects: 20 21 22
func.func @f(%x: i32) -> i32 {
  %c127_i32 = arith.constant 127 : i32
  %0 = arith.andi %x, %c127_i32 : i32
  %r = arith.addi %0, %c127_i32 overflow<nsw> : i32
  return %r : i32
}
