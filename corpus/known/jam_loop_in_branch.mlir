// Unroll-and-jam makes invalid IR of a loop with results inside an `affine.if`
// pipeline: builtin.module(func.func(affine-loop-unroll-jam{unroll-jam-factor=2}))
// expect: invalid-ir
// signature: affine-loop-unroll-jam.invalid-different-number-of-inits-and-region-iter_args
// trigger: pass=affine-loop-unroll-jam invalid-ir first-op+inner-loop-carries at=affine.if,affine.parallel,scf.*,memref.*,acc.*,gpu.*,async.*+inner-loop-carries
// affects: 16 19 20 21 22
func.func @f(%arg0: memref<1xi32>) {
  affine.for %arg1 = 0 to 2 {
    affine.if affine_set<() : (0 == 0)>() {
      %0 = affine.for %arg2 = 0 to 1 iter_args(%arg3 = %arg0) -> (memref<1xi32>) {
        affine.yield %arg0 : memref<1xi32>
      }
    }
  }
  return
}
