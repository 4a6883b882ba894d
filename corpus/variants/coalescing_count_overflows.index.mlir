// The span of a loop over `index` overflows.
// pipeline: builtin.module(func.func(affine-loop-coalescing))
// expect: invalid-ir
// affects: 22
func.func @f(%m: memref<index>) {
  %c-6000000000000000000 = arith.constant -6000000000000000000 : index
  %c6000000000000000000 = arith.constant 6000000000000000000 : index
  %c4000000000000000000 = arith.constant 4000000000000000000 : index
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c-6000000000000000000 to %c6000000000000000000 step %c4000000000000000000 {
    scf.for %j = %c0 to %c2 step %c1 {
      memref.store %i, %m[] : memref<index>
    }
  }
  return
}
