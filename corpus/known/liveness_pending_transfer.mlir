// `optimize-allocation-liveness` frees a buffer before the wait for a transfer that uses it.
// pipeline: builtin.module(func.func(optimize-allocation-liveness))
// expect: race
// signature: optimize-allocation-liveness.race-with-transfer
// trigger: pass=optimize-allocation-liveness wrong-code op=affine.dma_start,memref.dma_start,gpu.*,acc.*,async.*
// affects: 20 21 22
func.func @f(%arg0: memref<1x1xi32>, %arg1: memref<1xi32>) {
  %c1 = arith.constant 1 : index
  %alloc = memref.alloc() : memref<1xi32>
  affine.dma_start %arg0[0, 0], %alloc[0], %arg1[0], %c1 : memref<1x1xi32>, memref<1xi32>, memref<1xi32>
  affine.dma_wait %arg1[0], %c1 : memref<1xi32>
  memref.dealloc %alloc : memref<1xi32>
  return
}
