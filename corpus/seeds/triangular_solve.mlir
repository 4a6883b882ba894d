// Forward substitution, with a symbolic size and a carried sum.
// pipeline: builtin.module(func.func(affine-loop-unroll{unroll-factor=2}))
// expect: ok
func.func @f(%L: memref<6x6xi32>, %x: memref<6xi32>, %n: index) {
  affine.for %i = 0 to min affine_map<()[n] -> (n, 6)>()[%n] {
    %b = affine.load %x[%i] : memref<6xi32>
    %rest = affine.for %j = 0 to affine_map<(i) -> (i)>(%i) iter_args(%sum = %b) -> i32 {
      %l = affine.load %L[%i, %j] : memref<6x6xi32>
      %known = affine.load %x[%j] : memref<6xi32>
      %term = arith.muli %l, %known : i32
      %next = arith.subi %sum, %term : i32
      affine.yield %next : i32
    }
    affine.store %rest, %x[%i] : memref<6xi32>
  }
  return
}
