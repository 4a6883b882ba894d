// The transfer reaches the loop of the store only once an inner one has been pipelined.
// pipeline: builtin.module(func.func(affine-pipeline-data-transfer))
// expect: wrong-result
// affects: 22
func.func @f(%a: memref<4xi32>, %a1: memref<1xi32>, %o: memref<4xi32>, %v: i32) {
  %c1 = arith.constant 1 : index
  %b = memref.alloc() : memref<2xi32, 1>
  %t = memref.alloc() : memref<1xi32>
  %d = memref.alloc() : memref<1xi32, 1>
  %u = memref.alloc() : memref<1xi32>
  affine.for %i = 0 to 2 {
    affine.for %j = 0 to 1 {
      affine.dma_start %a[0], %b[0], %t[0], %c1 : memref<4xi32>, memref<2xi32, 1>, memref<1xi32>
      affine.dma_wait %t[0], %c1 : memref<1xi32>
      affine.dma_start %a1[0], %d[0], %u[0], %c1 : memref<1xi32>, memref<1xi32, 1>, memref<1xi32>
      affine.dma_wait %u[0], %c1 : memref<1xi32>
    }
    affine.if affine_set<(d0):(d0 == 0)>(%i) {
      affine.store %v, %b[1] : memref<2xi32, 1>
    }
    %x = affine.load %b[1] : memref<2xi32, 1>
    affine.store %x, %o[0] : memref<4xi32>
  }
  return
}
