// Coalescing counts iterations as a signed number of the loops' own type, where a span or a product
// overflows.
// pipeline: builtin.module(func.func(affine-loop-coalescing))
// expect: wrong-result
// signature: affine-loop-coalescing.write-lost
// trigger: pass=affine-loop-coalescing wrong-code at=scf.for+perfect-nest+integer-variable !ran-empty-loop !carried-value-captured
// trigger: pass=affine-loop-coalescing wrong-code|invalid-ir at=scf.for+perfect-nest huge-index
// trigger: pass=transform-interpreter op=transform.loop.coalesce wrong-code at=scf.for+perfect-nest+integer-variable !ran-empty-loop !carried-value-captured
// trigger: pass=transform-interpreter op=transform.loop.coalesce wrong-code|invalid-ir at=scf.for+perfect-nest huge-index
// shown by: mlir-runner
// affects: 19 20 21 22
func.func @f(%m: memref<i8>) {
  %c0_i8 = arith.constant 0 : i8
  %c16_i8 = arith.constant 16 : i8
  %c1_i8 = arith.constant 1 : i8
  scf.for %i = %c0_i8 to %c16_i8 step %c1_i8 : i8 {
    scf.for %j = %c0_i8 to %c16_i8 step %c1_i8 : i8 {
      memref.store %i, %m[] : memref<i8>
    }
  }
  return
}
