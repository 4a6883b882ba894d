// `remove-dead-values` erases an operand of `scf.reduce` that the reduction ignores.
// pipeline: builtin.module(remove-dead-values)
// expect: invalid-ir
// signature: remove-dead-values.invalid-an-erased-value-is-still-used
// trigger: pass=remove-dead-values invalid-ir|crash op=scf.reduce.return
// affects: 21 22
func.func @f(%arg0: memref<1xi32>, %arg1: i1, %arg2: i32) {
  %c3 = arith.constant 3 : index
  %c1 = arith.constant 1 : index
  %c0_i32 = arith.constant 0 : i32
  %0 = scf.parallel (%arg3) = (%c1) to (%c3) step (%c1) init (%arg2) -> i32 {
    scf.reduce(%c0_i32 : i32) {
    ^bb0(%arg4: i32, %arg5: i32):
      scf.reduce.return %arg2 : i32
    }
  }
  %1 = arith.andi %0, %arg2 : i32
  scf.if %arg1 {
    affine.store %1, %arg0[0] : memref<1xi32>
  }
  return
}
