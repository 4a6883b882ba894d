// DMA pipelining allocates its double buffer above the loop, with a size that is defined inside.
// pipeline: builtin.module(func.func(affine-pipeline-data-transfer))
// expect: invalid-ir
// signature: affine-pipeline-data-transfer.invalid-operand-does-not-dominate-this-use
// trigger: pass=affine-pipeline-data-transfer invalid-ir|crash staging+dynamic-shape=affine.dma_start+dynamic-shape=memref.alloc*,gpu.alloc,memref.reinterpret_cast,memref.subview,arith.select !carries-value
// affects: 16 19 20 21 22
func.func @f(%arg0: memref<1xi32>, %arg1: memref<1xi32>) {
  affine.for %arg2 = 0 to 1 {
    %c1 = arith.constant 1 : index
    %alloc = memref.alloc(%c1) : memref<?xi32, 1>
    affine.dma_start %arg0[0], %alloc[0], %arg1[0], %c1 : memref<1xi32>, memref<?xi32, 1>, memref<1xi32>
    affine.dma_wait %arg1[0], %c1 : memref<1xi32>
  }
  return
}
