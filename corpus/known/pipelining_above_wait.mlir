// DMA pipelining starts a transfer above the wait for another that fills its source
// pipeline: builtin.module(func.func(affine-pipeline-data-transfer))
// expect: race
// signature: affine-pipeline-data-transfer.race-with-transfer
// trigger: pass=affine-pipeline-data-transfer wrong-code staging+op=memref.dma_wait,gpu.wait,acc.wait !staged-source-written|staged-buffer-used-earlier
// trigger: pass=affine-pipeline-data-transfer wrong-code awaits-outer-transfer !staged-source-written|staged-buffer-used-earlier !staged-tag-used-earlier|staged-tag-unbalanced
// caveat: isOpwiseShiftValid documents that it checks no dependence through memory.
// affects: 16 19 20 21 22
func.func @f(%a: memref<4xi32>, %s: memref<1xi32>, %g: memref<1xi32>, %o: memref<1xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %b = memref.alloc() : memref<1xi32, 1>
  %t = memref.alloc() : memref<1xi32>
  memref.dma_start %s[%c0], %a[%c0], %c1, %g[%c0] : memref<1xi32>, memref<4xi32>, memref<1xi32>
  affine.for %i = 0 to 1 {
    memref.dma_wait %g[%c0], %c1 : memref<1xi32>
    affine.dma_start %a[0], %b[0], %t[0], %c1 : memref<4xi32>, memref<1xi32, 1>, memref<1xi32>
    affine.dma_wait %t[0], %c1 : memref<1xi32>
    %x = affine.load %b[0] : memref<1xi32, 1>
    affine.store %x, %o[0] : memref<1xi32>
  }
  return
}
