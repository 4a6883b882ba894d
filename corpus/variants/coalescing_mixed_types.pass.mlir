// Through `affine-loop-coalescing`.
// pipeline: builtin.module(func.func(affine-loop-coalescing))
// expect: invalid-ir
// affects: 22
func.func @f(%n: index) {
  %c0_i32 = arith.constant 0 : i32
  %c2_i32 = arith.constant 2 : i32
  %c1_i32 = arith.constant 1 : i32
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0_i32 to %c2_i32 step %c1_i32 : i32 {
    scf.for %j = %c0 to %c3 step %c1 {
    }
  }
  return
}
