// A call that prints is erased.
// pipeline: builtin.module(func.func(affine-pipeline-data-transfer))
// expect: wrong-result
// affects: 22
func.func private @g() -> memref<1xi32, 1> {
  vector.print str "g"
  %b = memref.alloc() : memref<1xi32, 1>
  return %b : memref<1xi32, 1>
}
func.func @f(%a: memref<4xi32>) {
  %c1 = arith.constant 1 : index
  %t = memref.alloc() : memref<1xi32>
  %b = func.call @g() : () -> memref<1xi32, 1>
  affine.for %i = 0 to 2 {
    affine.dma_start %a[0], %b[0], %t[0], %c1 : memref<4xi32>, memref<1xi32, 1>, memref<1xi32>
    affine.dma_wait %t[0], %c1 : memref<1xi32>
  }
  return
}
