// expect: ok
// LICM hoists the load above the wait. It races, but nothing uses its value.
func.func @f(%source: memref<2xi32>) {
  %c2 = arith.constant 2 : index
  %fast = memref.alloc() : memref<2xi32, 1>
  %tag = memref.alloc() : memref<1xi32>
  affine.dma_start %source[0], %fast[0], %tag[0], %c2 : memref<2xi32>, memref<2xi32, 1>, memref<1xi32>
  affine.for %i = 0 to 1 {
    affine.dma_wait %tag[0], %c2 : memref<1xi32>
    %unused = affine.load %fast[1] : memref<2xi32, 1>
  }
  return
}
