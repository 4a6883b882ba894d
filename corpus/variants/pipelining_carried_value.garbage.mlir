// What it reads of the erased loop makes it run out of memory
// pipeline: builtin.module(func.func(affine-pipeline-data-transfer))
// expect: out-of-memory
// affects: 22
func.func @f(%arg0: memref<1x1xi32>, %arg1: memref<1xi32>, %arg2: i32, %arg3: memref<1xi32, 1>, %arg4: memref<1xi32, 1>, %arg5: memref<1xi32, 1>) {
  %c1 = arith.constant 1 : index
  %c1_0 = arith.constant 1 : index
  %alloc = memref.alloc() : memref<1xi32>
  affine.for %arg6 = 0 to 1 {
    affine.dma_start %arg0[0, 0], %arg5[0], %alloc[0], %c1_0, %c1, %c1 : memref<1x1xi32>, memref<1xi32, 1>, memref<1xi32>
    affine.dma_wait %alloc[0], %c1_0 : memref<1xi32>
    affine.for %arg7 = 0 to 1 {
      affine.dma_start %arg1[0], %arg4[0], %alloc[0], %c1_0, %c1, %c1 : memref<1xi32>, memref<1xi32, 1>, memref<1xi32>
      affine.dma_wait %alloc[0], %c1_0 : memref<1xi32>
      affine.if affine_set<(d0) : (0 >= 0)>(%c1) {
        %0 = affine.for %arg8 = 0 to 1 iter_args(%arg9 = %arg2) -> (i32) {
          affine.dma_start %arg1[0], %arg3[0], %alloc[0], %c1_0 : memref<1xi32>, memref<1xi32, 1>, memref<1xi32>
          affine.dma_wait %alloc[0], %c1_0 : memref<1xi32>
          affine.yield %arg2 : i32
        }
        affine.store %0, %arg0[0, 0] : memref<1x1xi32>
      }
    }
  }
  return
}
