// Two initial values become one when an earlier loop is unrolled away.
// pipeline: builtin.module(func.func(affine-loop-unroll{unroll-factor=2}))
// expect: wrong-result
// affects: 22
func.func @f(%x: i32, %y: i32) -> i32 {
  %0 = affine.for %i = 0 to 2 iter_args(%a = %y) -> (i32) {
    %2 = arith.addi %a, %y : i32
    affine.yield %x : i32
  }
  %1:2 = affine.for %i = 0 to 3 iter_args(%a = %0, %b = %x) -> (i32, i32) {
    %2 = arith.addi %a, %b : i32
    affine.yield %y, %2 : i32, i32
  }
  return %1#1 : i32
}
