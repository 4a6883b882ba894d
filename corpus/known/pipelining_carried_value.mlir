// DMA pipelining erases a loop whose result is in use
// pipeline: builtin.module(func.func(affine-pipeline-data-transfer))
// expect: invalid-ir
// signature: affine-pipeline-data-transfer.invalid-an-erased-value-is-still-used
// trigger: pass=affine-pipeline-data-transfer crash|invalid-ir|wrong-code|blow-up staging+carries-value
// affects: 19 20 21 22
func.func @f(%arg0: memref<1xi32>, %arg1: i32) -> i32 {
  %c1 = arith.constant 1 : index
  %alloc = memref.alloc() : memref<1xi32, 1>
  %alloc_0 = memref.alloc() : memref<1xi32>
  %0 = affine.for %arg2 = 0 to 1 iter_args(%arg3 = %arg1) -> (i32) {
    affine.dma_start %arg0[0], %alloc[0], %alloc_0[0], %c1 : memref<1xi32>, memref<1xi32, 1>, memref<1xi32>
    affine.dma_wait %alloc_0[0], %c1 : memref<1xi32>
    affine.yield %arg1 : i32
  }
  return %0 : i32
}
