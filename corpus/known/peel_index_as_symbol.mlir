// Peeling makes a symbol of a bound that is an affine loop's variable.
// pipeline: builtin.module(func.func(scf-for-loop-peeling))
// expect: invalid-ir
// signature: scf-for-loop-peeling.invalid-dimensional-operand-cannot-be-used-as-symbol
// trigger: pass=scf-for-loop-peeling invalid-ir at=affine.for,affine.parallel+inner-bound-varies+op=scf.for !integer-variable
// trigger: pass=transform-interpreter op=transform.loop.peel invalid-ir at=affine.for,affine.parallel+inner-bound-varies+op=scf.for !integer-variable
// affects: 21 22
func.func @f(%arg0: memref<3xi32>, %arg1: i32) {
  %c2 = arith.constant 2 : index
  %c0 = arith.constant 0 : index
  affine.for %arg2 = 0 to 2 {
    %0 = scf.for %arg3 = %c0 to %arg2 step %c2 iter_args(%arg4 = %arg1) -> (i32) {
      scf.yield %arg1 : i32
    }
    memref.store %0, %arg0[%c2] : memref<3xi32>
  }
  return
}
