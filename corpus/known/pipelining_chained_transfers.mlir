// DMA pipelining crashes on two transfers that share a tag
// pipeline: builtin.module(func.func(affine-pipeline-data-transfer))
// expect: crash
// signature: affine-pipeline-data-transfer.crash-in-memreftype-getmemoryspaceasint
// trigger: pass=affine-pipeline-data-transfer crash stagings-share-buffer !carries-value
// affects: 16 19 20 21 22
func.func @f(%arg0: memref<1xi32>, %arg1: memref<1xi32, 2>, %arg2: memref<1xi32>) {
  %c1 = arith.constant 1 : index
  affine.for %arg3 = 0 to 1 {
    %alloc = memref.alloc() : memref<1xi32, 1>
    affine.dma_start %arg0[0], %alloc[0], %arg2[0], %c1 : memref<1xi32>, memref<1xi32, 1>, memref<1xi32>
    affine.dma_wait %arg2[0], %c1 : memref<1xi32>
    affine.dma_start %alloc[0], %arg1[0], %arg2[0], %c1 : memref<1xi32, 1>, memref<1xi32, 2>, memref<1xi32>
    affine.dma_wait %arg2[0], %c1 : memref<1xi32>
  }
  return
}
