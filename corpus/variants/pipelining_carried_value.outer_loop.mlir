// The transfer reaches that loop only once an inner one has been pipelined
// pipeline: builtin.module(func.func(affine-pipeline-data-transfer))
// expect: invalid-ir
// affects: 19 20 21 22
func.func @f(%arg0: memref<1xi32>, %arg1: index, %arg2: memref<1x1x1xi32>, %arg3: memref<1xi32, 1>, %arg4: memref<1xi32>, %arg5: memref<1xi32, 1>) {
  %alloc = memref.alloc() : memref<1xi32>
  %0 = affine.for %arg6 = 0 to affine_map<()[s0] -> (1)>()[%arg1] iter_args(%arg7 = %arg0) -> (memref<1xi32>) {
    %1 = affine.for %arg8 = 0 to 1 iter_args(%arg9 = %arg0) -> (memref<1xi32>) {
      affine.for %arg10 = affine_map<(d0) -> (d0)>(%arg6) to affine_map<(d0) -> (d0 + 1)>(%arg6) {
        affine.dma_start %arg2[0, 0, 0], %arg3[0], %alloc[0], %arg1 : memref<1x1x1xi32>, memref<1xi32, 1>, memref<1xi32>
        affine.dma_wait %alloc[0], %arg1 : memref<1xi32>
        affine.dma_start %arg0[0], %arg5[0], %arg4[0], %arg1 : memref<1xi32>, memref<1xi32, 1>, memref<1xi32>
        affine.dma_wait %arg4[0], %arg1 : memref<1xi32>
      }
      %2 = affine.load %arg3[0] : memref<1xi32, 1>
      affine.yield %arg0 : memref<1xi32>
    }
    affine.yield %1 : memref<1xi32>
  }
  return
}
