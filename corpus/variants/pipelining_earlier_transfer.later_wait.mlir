// The loop starts a transfer whose wait comes after it.
// pipeline: builtin.module(func.func(affine-pipeline-data-transfer))
// expect: undefined
// affects: 22
func.func @f(%a: memref<4xi32>) {
  %c1 = arith.constant 1 : index
  %b = memref.alloc() : memref<1xi32, 1>
  %t = memref.alloc() : memref<1xi32>
  %b2 = memref.alloc() : memref<1xi32>
  affine.for %i = 0 to 1 {
    affine.dma_start %a[0], %b[0], %t[0], %c1 : memref<4xi32>, memref<1xi32, 1>, memref<1xi32>
    affine.dma_wait %t[0], %c1 : memref<1xi32>
    affine.dma_start %a[1], %b2[0], %t[0], %c1 : memref<4xi32>, memref<1xi32>, memref<1xi32>
  }
  affine.dma_wait %t[0], %c1 : memref<1xi32>
  return
}
