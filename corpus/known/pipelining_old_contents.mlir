// DMA pipelining's double buffer lacks what an earlier iteration left in the buffer
// pipeline: builtin.module(func.func(affine-pipeline-data-transfer))
// expect: wrong-result
// signature: affine-pipeline-data-transfer.new-buffer-unfilled
// trigger: pass=affine-pipeline-data-transfer wrong-code stages-part
// affects: 16 19 20 21 22
func.func @f(%arg0: memref<2xi32>, %arg1: memref<2xi32>) {
  %c1 = arith.constant 1 : index
  %alloc = memref.alloc() : memref<2xi32, 1>
  %alloc_0 = memref.alloc() : memref<1xi32>
  affine.for %arg2 = 0 to 2 {
    affine.dma_start %arg0[%arg2], %alloc[%arg2], %alloc_0[0], %c1 : memref<2xi32>, memref<2xi32, 1>, memref<1xi32>
    affine.dma_wait %alloc_0[0], %c1 : memref<1xi32>
    %0 = affine.load %alloc[0] : memref<2xi32, 1>
    affine.store %0, %arg1[%arg2] : memref<2xi32>
  }
  return
}
