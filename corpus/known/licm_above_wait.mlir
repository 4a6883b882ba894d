// isOpLoopInvariant ignores ops that do not name the memref, so an access moves above a DMA, gpu
// or acc wait.
// pipeline: builtin.module(func.func(affine-loop-invariant-code-motion))
// args: 10
// expect: race
// signature: affine-licm.access-above-dma-wait affine-licm.access-above-gpu-wait affine-licm.access-above-acc-wait affine-licm.access-past-acc.update
// affects: 16 22
func.func @f(%arg0: memref<1xi32>, %arg1: i32, %arg2: memref<1xi32>, %arg3: memref<1xi32>) {
  %c1 = arith.constant 1 : index
  affine.dma_start %arg0[0], %arg3[0], %arg2[0], %c1 : memref<1xi32>, memref<1xi32>, memref<1xi32>
  affine.for %arg4 = 0 to 1 {
    affine.dma_wait %arg2[0], %c1 : memref<1xi32>
    affine.store %arg1, %arg0[0] : memref<1xi32>
  }
  return
}
