// DMA pipelining starts a transfer above an access to its buffers.
// pipeline: builtin.module(func.func(affine-pipeline-data-transfer))
// args: 10
// expect: race
// signature: affine-pipeline-data-transfer.race-with-transfer affine-pipeline-data-transfer.race-through-alias
// affects: 19 22
func.func @f(%arg0: memref<1xi32>, %arg1: memref<1x1xi32>, %arg2: memref<1xi32>, %arg3: memref<1xi32, 1>, %arg4: i32) {
  %c1 = arith.constant 1 : index
  affine.for %arg5 = 0 to 1 {
    affine.store %arg4, %arg0[0] : memref<1xi32>
    affine.dma_start %arg0[0], %arg3[0], %arg2[0], %c1 : memref<1xi32>, memref<1xi32, 1>, memref<1xi32>
    affine.dma_wait %arg2[0], %c1 : memref<1xi32>
    affine.dma_start %arg3[0], %arg1[0, 0], %arg2[0], %c1 : memref<1xi32, 1>, memref<1x1xi32>, memref<1xi32>
    affine.dma_wait %arg2[0], %c1 : memref<1xi32>
  }
  return
}
