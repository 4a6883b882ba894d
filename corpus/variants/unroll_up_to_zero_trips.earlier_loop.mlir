// The bound becomes a constant when an earlier loop is unrolled away.
// pipeline: builtin.module(func.func(affine-loop-unroll{unroll-up-to-factor=true}))
// expect: crash
// affects: 22
func.func @f(%x: i32, %m: memref<1xi32>) {
  %c1 = arith.constant 1 : index
  %c0 = arith.constant 0 : index
  %0 = affine.for %i = 0 to 2 iter_args(%a = %c1) -> (index) {
    affine.store %x, %m[0] : memref<1xi32>
    affine.yield %c0 : index
  }
  affine.for %i = 0 to %0 {
    affine.store %x, %m[0] : memref<1xi32>
  }
  return
}
