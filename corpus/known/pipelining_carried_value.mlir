// DMA pipelining erases a loop whose result is in use.
// pipeline: builtin.module(func.func(affine-pipeline-data-transfer))
// expect: invalid-ir
// signature: affine-pipeline-data-transfer.invalid-an-erased-value-is-still-used
// affects: 22
func.func @f(%arg0: memref<1x1xi32>, %arg1: memref<1xi32>, %arg2: index, %arg3: memref<1xi32, 1>, %arg4: memref<1xi32>, %arg5: memref<1xi32, 1>) {
  %0 = affine.for %arg6 = 0 to 1 iter_args(%arg7 = %arg0) -> (memref<1x1xi32>) {
    affine.dma_start %arg1[0], %arg5[0], %arg4[0], %arg2, %arg2, %arg2 : memref<1xi32>, memref<1xi32, 1>, memref<1xi32>
    affine.dma_wait %arg4[0], %arg2 : memref<1xi32>
    affine.yield %arg0 : memref<1x1xi32>
  }
  affine.dma_start %0[0, 0], %arg3[0], %arg4[0], %arg2, %arg2, %arg2 : memref<1x1xi32>, memref<1xi32, 1>, memref<1xi32>
  affine.dma_wait %arg4[0], %arg2 : memref<1xi32>
  return
}
