// A bound is no constant, and both loops run.
// pipeline: builtin.module(func.func(affine-loop-coalescing))
// args: 3
// expect: wrong-result
// affects: 22
func.func @f(%m: memref<i8>, %n: i8) {
  %c0_i8 = arith.constant 0 : i8
  %c1_i8 = arith.constant 1 : i8
  %c100_i8 = arith.constant 100 : i8
  scf.for %i = %c0_i8 to %n step %c1_i8 : i8 {
    scf.for %j = %c0_i8 to %c100_i8 step %c1_i8 : i8 {
      memref.store %i, %m[] : memref<i8>
    }
  }
  return
}
