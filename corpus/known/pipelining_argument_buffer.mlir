// DMA pipelining replaces a function's argument by a double buffer, and never writes it back
// pipeline: builtin.module(func.func(affine-pipeline-data-transfer))
// expect: wrong-result
// signature: affine-pipeline-data-transfer.write-lost
// trigger: pass=affine-pipeline-data-transfer wrong-code stages-into-foreign-buffer !feeds=func.call>affine.dma_start
// affects: 16 19 20 21 22
func.func @f(%arg0: memref<1xi32>, %arg1: memref<1xi32, 1>) {
  %c1 = arith.constant 1 : index
  %alloc = memref.alloc() : memref<1xi32>
  affine.for %arg2 = 0 to 1 {
    affine.dma_start %arg0[0], %arg1[0], %alloc[0], %c1 : memref<1xi32>, memref<1xi32, 1>, memref<1xi32>
    affine.dma_wait %alloc[0], %c1 : memref<1xi32>
  }
  return
}
