// DMA pipelining's double buffer lacks the old contents that the loop reads before its transfer.
// pipeline: builtin.module(func.func(affine-pipeline-data-transfer))
// expect: wrong-result
// signature: affine-pipeline-data-transfer.new-buffer-unfilled affine-pipeline-data-transfer.wrong-address
// affects: 22
func.func @f(%arg0: memref<1xi32>, %arg1: memref<1x1xi32, 1>, %arg2: memref<1xi32>) {
  %c1 = arith.constant 1 : index
  affine.for %arg3 = 0 to 1 {
    %memref, %asyncToken = gpu.alloc async () : memref<1xi32>
    gpu.wait [%asyncToken]
    %0 = affine.load %arg1[0, 0] : memref<1x1xi32, 1>
    affine.store %0, %arg0[0] : memref<1xi32>
    affine.dma_start %memref[0], %arg1[0, 0], %arg2[0], %c1 : memref<1xi32>, memref<1x1xi32, 1>, memref<1xi32>
    affine.dma_wait %arg2[0], %c1 : memref<1xi32>
  }
  return
}
