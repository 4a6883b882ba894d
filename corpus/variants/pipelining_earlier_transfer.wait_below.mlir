// The wait for the earlier transfer is below the pipelined one.
// pipeline: builtin.module(func.func(affine-pipeline-data-transfer))
// expect: undefined
// affects: 22
func.func @f(%a: memref<4xi32>, %o: memref<4xi32>) {
  %c1 = arith.constant 1 : index
  %b = memref.alloc() : memref<1xi32, 1>
  %t = memref.alloc() : memref<2xi32>
  affine.dma_start %a[1], %o[1], %t[1], %c1 : memref<4xi32>, memref<4xi32>, memref<2xi32>
  affine.for %i = 0 to 1 {
    affine.dma_start %a[0], %b[0], %t[0], %c1 : memref<4xi32>, memref<1xi32, 1>, memref<2xi32>
    affine.dma_wait %t[0], %c1 : memref<2xi32>
    affine.dma_wait %t[1], %c1 : memref<2xi32>
  }
  return
}
