// The assertion is in a callee.
// pipeline: builtin.module(func.func(affine-pipeline-data-transfer))
// expect: out-of-bounds
// affects: 22
func.func private @g(%q: i1) {
  cf.assert %q, "x"
  return
}
func.func @f(%a: memref<4xi32>) {
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %b = memref.alloc() : memref<1xi32, 1>
  %t = memref.alloc() : memref<1xi32>
  affine.for %i = 0 to 6 {
    %q = arith.cmpi slt, %i, %c4 : index
    func.call @g(%q) : (i1) -> ()
    affine.dma_start %a[%i], %b[0], %t[0], %c1 : memref<4xi32>, memref<1xi32, 1>, memref<1xi32>
    affine.dma_wait %t[0], %c1 : memref<1xi32>
  }
  return
}
