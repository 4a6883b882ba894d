// DMA pipelining starts a transfer above an access to its buffers
// pipeline: builtin.module(func.func(affine-pipeline-data-transfer))
// args: 10
// expect: race
// signature: affine-pipeline-data-transfer.race-with-transfer
// trigger: pass=affine-pipeline-data-transfer wrong-code staged-source-written|staged-buffer-used-earlier
// caveat: isOpwiseShiftValid documents that it checks no dependence through memory.
// affects: 16 19 20 21 22
func.func @f(%arg0: memref<1xi32>, %arg1: memref<1xi32>, %arg2: i32) {
  %c1 = arith.constant 1 : index
  %alloc = memref.alloc() : memref<1xi32, 1>
  %alloc_0 = memref.alloc() : memref<1xi32>
  affine.for %arg3 = 0 to 1 {
    affine.store %arg2, %arg0[0] : memref<1xi32>
    affine.dma_start %arg0[0], %alloc[0], %alloc_0[0], %c1 : memref<1xi32>, memref<1xi32, 1>, memref<1xi32>
    affine.dma_wait %alloc_0[0], %c1 : memref<1xi32>
    %0 = affine.load %alloc[0] : memref<1xi32, 1>
    affine.store %0, %arg1[0] : memref<1xi32>
  }
  return
}
