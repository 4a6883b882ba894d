// DMA pipelining erases a loop whose result is in use.
// pipeline: builtin.module(func.func(affine-pipeline-data-transfer))
// expect: invalid-ir
// signature: affine-pipeline-data-transfer.invalid-an-erased-value-is-still-used
// affects: 19 22
func.func @f(%arg0: memref<1x1xi32>, %arg1: memref<1xi32>, %arg2: memref<1xi32, 1>, %arg3: i32) {
  %c1 = arith.constant 1 : index
  %0 = affine.for %arg4 = 0 to 1 iter_args(%arg5 = %arg3) -> (i32) {
    %1 = affine.for %arg6 = 0 to 1 iter_args(%arg7 = %arg3) -> (i32) {
      affine.dma_start %arg0[0, 0], %arg2[0], %arg1[0], %c1, %c1, %c1 : memref<1x1xi32>, memref<1xi32, 1>, memref<1xi32>
      affine.dma_wait %arg1[0], %c1 : memref<1xi32>
      affine.yield %arg3 : i32
    }
    affine.yield %1 : i32
  }
  return
}
