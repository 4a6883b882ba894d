// The pass copies a transfer out of the inner loop twice, and then meets both in the outer one.
// pipeline: builtin.module(func.func(affine-pipeline-data-transfer))
// expect: crash
// affects: 22
func.func @f(%arg0: memref<1xi32>, %arg1: memref<1x1xi32>, %arg2: memref<1xi32, 1>, %arg3: i32, %arg4: memref<1xi32>, %arg5: memref<1xi32, 1>) {
  %c1 = arith.constant 1 : index
  %alloc = memref.alloc() : memref<1xi32>
  affine.for %arg6 = 0 to 1 {
    affine.for %arg7 = 0 to 2 {
      affine.dma_start %arg1[0, 0], %arg5[0], %arg4[0], %c1 : memref<1x1xi32>, memref<1xi32, 1>, memref<1xi32>
      affine.dma_wait %arg4[0], %c1 : memref<1xi32>
      affine.dma_start %arg0[0], %arg2[0], %alloc[0], %c1 : memref<1xi32>, memref<1xi32, 1>, memref<1xi32>
      affine.dma_wait %alloc[0], %c1 : memref<1xi32>
    }
    affine.store %arg3, %arg2[0] : memref<1xi32, 1>
  }
  return
}
