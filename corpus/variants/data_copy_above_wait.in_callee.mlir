// The wait is in a callee
// pipeline: builtin.module(func.func(affine-data-copy-generate{generate-dma=false}))
// expect: race
// affects: 22
func.func private @wait(%tag: memref<1xi32>) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  memref.dma_wait %tag[%c0], %c2 : memref<1xi32>
  return
}
func.func @f(%a: memref<2xi32, 1>, %b: memref<2xi32>, %o: memref<2xi32>) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %tag = memref.alloc() : memref<1xi32>
  memref.dma_start %a[%c0], %b[%c0], %c2, %tag[%c0] : memref<2xi32, 1>, memref<2xi32>, memref<1xi32>
  affine.for %i = 0 to 1 {
    func.call @wait(%tag) : (memref<1xi32>) -> ()
    %v = affine.load %b[%i] : memref<2xi32>
    affine.store %v, %o[%i] : memref<2xi32>
  }
  return
}
