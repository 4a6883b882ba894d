// DMA pipelining replaces a function's argument by a double buffer, and never writes it back.
// pipeline: builtin.module(func.func(affine-pipeline-data-transfer))
// args: 10
// expect: wrong-result
// signature: affine-pipeline-data-transfer.write-lost affine-pipeline-data-transfer.write-lost-with-non-affine-op affine-pipeline-data-transfer.write-lost-of-vector
// affects: 22
func.func @f(%arg0: memref<1xi32>, %arg1: memref<1xi32, 1>, %arg2: i32, %arg3: memref<1xi32>) {
  %c1 = arith.constant 1 : index
  affine.for %arg4 = 0 to 1 {
    affine.dma_start %arg0[0], %arg1[0], %arg3[0], %c1 : memref<1xi32>, memref<1xi32, 1>, memref<1xi32>
    affine.dma_wait %arg3[0], %c1 : memref<1xi32>
    affine.store %arg2, %arg1[0] : memref<1xi32, 1>
  }
  return
}
