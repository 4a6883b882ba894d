func.func @f(%arg0: memref<1xi32>, %arg1: memref<1xi32>, %arg2: i32, %arg3: memref<1xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  affine.store %arg2, %arg0[0] : memref<1xi32>
  affine.for %arg4 = 0 to 1 {
    memref.dma_start %arg0[%c0], %arg1[%c0], %c1, %arg3[%c0] : memref<1xi32>, memref<1xi32>, memref<1xi32>
    memref.dma_wait %arg3[%c0], %c1 : memref<1xi32>
  }
  return
}
