// Affine LICM sees only the affine loads and stores of a memref.
// pipeline: builtin.module(func.func(affine-loop-invariant-code-motion))
// expect: wrong-result
// signature: affine-licm.access-past-memref.store
// trigger: pass=affine-loop-invariant-code-motion wrong-code invariant-access+other-user=memref.load,memref.store,memref.copy,vector.*,gpu.memcpy,gpu.memset,acc.*
// affects: 16 19
func.func @f(%arg0: memref<2xi32>) {
  %c1_i32 = arith.constant 1 : i32
  %c1 = arith.constant 1 : index
  affine.for %arg1 = 0 to 2 {
    %0 = affine.load %arg0[1] : memref<2xi32>
    %1 = arith.subi %0, %c1_i32 : i32
    memref.store %1, %arg0[%c1] : memref<2xi32>
  }
  return
}
