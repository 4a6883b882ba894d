// The wait is an `affine.dma_wait` with another tag.
// pipeline: builtin.module(func.func(affine-pipeline-data-transfer))
// expect: race
// affects: 22
func.func @f(%a: memref<4xi32>, %a1: memref<1xi32>, %o: memref<4xi32>, %g: memref<1xi32>) {
  %c1 = arith.constant 1 : index
  %b = memref.alloc() : memref<1xi32, 1>
  %t = memref.alloc() : memref<1xi32>
  affine.dma_start %a1[0], %a[0], %g[0], %c1 : memref<1xi32>, memref<4xi32>, memref<1xi32>
  affine.for %i = 0 to 1 {
    affine.dma_wait %g[0], %c1 : memref<1xi32>
    affine.dma_start %a[0], %b[0], %t[0], %c1 : memref<4xi32>, memref<1xi32, 1>, memref<1xi32>
    affine.dma_wait %t[0], %c1 : memref<1xi32>
    %x = affine.load %b[0] : memref<1xi32, 1>
    affine.store %x, %o[0] : memref<4xi32>
  }
  return
}
