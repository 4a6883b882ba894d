// DMA pipelining gives a new tag also to a wait for a transfer that was started before the loop
// pipeline: builtin.module(func.func(affine-pipeline-data-transfer))
// expect: undefined
// signature: affine-pipeline-data-transfer.undefined-wait
// trigger: pass=affine-pipeline-data-transfer wrong-code staged-tag-used-earlier|staged-tag-unbalanced !staged-source-written|staged-buffer-used-earlier !feeds=func.call>affine.dma_start
// affects: 16 19 20 21 22
func.func @f(%arg0: memref<1xi32>, %arg1: memref<1xi32>, %arg2: memref<1xi32>) {
  %c1 = arith.constant 1 : index
  affine.dma_start %arg0[0], %arg2[0], %arg1[0], %c1 : memref<1xi32>, memref<1xi32>, memref<1xi32>
  %alloc = memref.alloc() : memref<1x1xi32, 1>
  affine.for %arg3 = 0 to 1 {
    affine.dma_wait %arg1[0], %c1 : memref<1xi32>
    affine.dma_start %arg0[0], %alloc[0, 0], %arg1[0], %c1 : memref<1xi32>, memref<1x1xi32, 1>, memref<1xi32>
    affine.dma_wait %arg1[0], %c1 : memref<1xi32>
  }
  return
}
