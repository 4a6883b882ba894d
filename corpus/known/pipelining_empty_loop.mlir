// DMA pipelining leaves a wait behind from a loop that does not run
// pipeline: builtin.module(func.func(affine-pipeline-data-transfer))
// expect: undefined
// signature: affine-pipeline-data-transfer.empty-loop-runs
// trigger: pass=affine-pipeline-data-transfer wrong-code staging+never-runs
// affects: 19 20 21 22
// upstream: llvm/llvm-project#206755
func.func @f(%arg0: memref<1xi32>) {
  %c1 = arith.constant 1 : index
  %alloc = memref.alloc() : memref<1xi32, 1>
  %alloc_0 = memref.alloc() : memref<1xi32>
  affine.for %arg1 = 0 to 0 {
    affine.dma_start %arg0[0], %alloc[0], %alloc_0[0], %c1 : memref<1xi32>, memref<1xi32, 1>, memref<1xi32>
    affine.dma_wait %alloc_0[0], %c1 : memref<1xi32>
    %0 = affine.load %arg0[1] : memref<1xi32>
  }
  return
}
