// The quotient of a negative value fits the narrow type.
// pipeline: builtin.module(func.func(arith-int-range-narrowing{int-bitwidths-supported=24}))
// args: -32768
// expect: wrong-result
// affects: 22
func.func @f(%x: i16) -> i32 {
  %c1000_i32 = arith.constant 1000 : i32
  %0 = arith.extsi %x : i16 to i32
  %r = arith.divui %0, %c1000_i32 : i32
  return %r : i32
}
