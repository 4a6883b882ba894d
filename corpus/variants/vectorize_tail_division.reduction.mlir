// The mask of a reduction does not guard the division.
// pipeline: builtin.module(func.func(affine-super-vectorize{virtual-vector-size=2 vectorize-reductions=true}))
// args: 10
// expect: undefined
// affects: 22
func.func @f(%m: memref<1xi32>, %x: i32) -> i32 {
  %r = affine.for %i = 0 to 1 iter_args(%a = %x) -> i32 {
    %0 = affine.load %m[%i] : memref<1xi32>
    %1 = arith.divui %x, %0 : i32
    %2 = arith.addi %a, %1 : i32
    affine.yield %2 : i32
  }
  return %r : i32
}
