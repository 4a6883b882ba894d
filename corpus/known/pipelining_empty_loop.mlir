// DMA pipelining leaves a wait behind from a loop that does not run.
// pipeline: builtin.module(func.func(affine-pipeline-data-transfer))
// expect: out-of-bounds
// signature: affine-pipeline-data-transfer.empty-loop-runs
// affects: 19 22
// upstream: llvm/llvm-project#206755
func.func @f(%arg0: memref<1xi32>, %arg1: memref<1xi32>, %arg2: memref<1xi32, 1>) {
  %c0 = arith.constant 0 : index
  affine.for %arg3 = 0 to 0 {
    affine.dma_start %arg0[0], %arg2[0], %arg1[0], %c0 : memref<1xi32>, memref<1xi32, 1>, memref<1xi32>
    %0 = affine.load %arg0[1] : memref<1xi32>
    affine.dma_wait %arg1[0], %c0 : memref<1xi32>
  }
  return
}
