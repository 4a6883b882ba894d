// `isOpLoopInvariant` ignores ops that do not name the memref, so an access moves above a DMA,
// `gpu` or `acc` wait
// pipeline: builtin.module(func.func(affine-loop-invariant-code-motion))
// expect: race
// signature: affine-licm.access-above-dma-wait
// trigger: pass=affine-loop-invariant-code-motion wrong-code invariant-access+op=affine.dma_wait,memref.dma_wait,gpu.*,acc.*,async.await*
// trigger: pass=affine-loop-invariant-code-motion wrong-code invariant-access+on-buffer=func.call op=affine.dma_wait,memref.dma_wait !other-user=func.call
// affects: 19 20 21 22
func.func @f(%arg0: memref<2xi32>, %arg1: memref<1xi32>) {
  %c0_i32 = arith.constant 0 : i32
  %c1 = arith.constant 1 : index
  %c0 = arith.constant 0 : index
  memref.dma_start %arg0[%c1], %arg0[%c0], %c1, %arg1[%c0] : memref<2xi32>, memref<2xi32>, memref<1xi32>
  affine.for %arg2 = 0 to 1 {
    memref.dma_wait %arg1[%c0], %c1 : memref<1xi32>
    affine.store %c0_i32, %arg0[0] : memref<2xi32>
  }
  return
}
