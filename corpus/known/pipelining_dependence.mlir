// DMA pipelining starts a transfer above an access to its buffers.
// pipeline: builtin.module(func.func(affine-pipeline-data-transfer))
// args: 10
// expect: race
// signature: affine-pipeline-data-transfer.race-with-transfer affine-pipeline-data-transfer.race-through-alias
// affects: 22
func.func @f(%arg0: i32, %arg1: memref<1xi32>, %arg2: memref<1xi32, 1>, %arg3: memref<1x1x1xi32>) {
  %c1 = arith.constant 1 : index
  affine.for %arg4 = 0 to 1 {
    affine.store %arg0, %arg2[0] : memref<1xi32, 1>
    affine.dma_start %arg3[0, 0, 0], %arg2[0], %arg1[0], %c1, %c1, %c1 : memref<1x1x1xi32>, memref<1xi32, 1>, memref<1xi32>
    affine.dma_wait %arg1[0], %c1 : memref<1xi32>
  }
  return
}
