// DMA pipelining crashes on a store of the buffer that it doubles.
// pipeline: builtin.module(func.func(affine-pipeline-data-transfer))
// expect: crash
// affects: 22
func.func @f(%a: memref<4xi32>) {
  %c1 = arith.constant 1 : index
  %b = memref.alloc() : memref<1xi32, 1>
  %t = memref.alloc() : memref<1xi32>
  %h = memref.alloca() : memref<memref<1xi32, 1>>
  affine.for %i = 0 to 2 {
    affine.dma_start %a[0], %b[0], %t[0], %c1 : memref<4xi32>, memref<1xi32, 1>, memref<1xi32>
    affine.dma_wait %t[0], %c1 : memref<1xi32>
    affine.store %b, %h[] : memref<memref<1xi32, 1>>
  }
  return
}
