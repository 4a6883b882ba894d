// `unroll-up-to-factor` divides by a trip count of 0
// pipeline: builtin.module(func.func(affine-loop-unroll{unroll-up-to-factor=true}))
// expect: crash
// signature: affine-loop-unroll.crash-in-loopunrollbyfactor
// trigger: pass=affine-loop-unroll crash option=unroll-up-to-factor never-runs
// trigger: pass=affine-loop-unroll crash option=unroll-up-to-factor option=unroll-num-reps may-not-run
// trigger: pass=affine-loop-unroll crash option=unroll-up-to-factor feeds=affine.for>affine.for+symbolic-bound at=affine.for+carries-index+yields-outer-value+result-used
// affects: 16 19 20 21 22
// upstream: llvm/llvm-project#220458
func.func @f(%arg0: memref<1xi32>) {
  %c0 = arith.constant 0 : index
  affine.for %arg1 = 0 to 0 {
    memref.dma_start %arg0[%c0], %arg0[%c0], %c0, %arg0[%c0], %c0, %c0 : memref<1xi32>, memref<1xi32>, memref<1xi32>
  }
  return
}
