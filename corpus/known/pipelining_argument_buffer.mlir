// DMA pipelining replaces a function's argument by a double buffer, and never writes it back.
// pipeline: builtin.module(func.func(affine-pipeline-data-transfer))
// args: 0 0
// expect: wrong-result
// signature: affine-pipeline-data-transfer.write-lost affine-pipeline-data-transfer.write-lost-with-non-affine-op affine-pipeline-data-transfer.write-lost-of-vector
// affects: 19 22
func.func @f(%arg0: memref<1xi32>, %arg1: memref<1x1xi32, 1>, %arg2: index, %arg3: i32, %arg4: memref<1xi32>) {
  affine.for %arg5 = 0 to 1 {
    affine.dma_start %arg0[0], %arg1[0, 0], %arg4[0], %arg2 : memref<1xi32>, memref<1x1xi32, 1>, memref<1xi32>
    affine.dma_wait %arg4[0], %arg2 : memref<1xi32>
    affine.store %arg3, %arg1[0, 0] : memref<1x1xi32, 1>
  }
  return
}
