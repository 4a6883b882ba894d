// DMA pipelining starts a transfer above a `cf.assert` that guards it
// pipeline: builtin.module(func.func(affine-pipeline-data-transfer))
// expect: out-of-bounds
// signature: affine-pipeline-data-transfer.out-of-bounds
// trigger: pass=affine-pipeline-data-transfer wrong-code staging+op=cf.assert,func.call op=cf.assert !staged-source-written|staged-buffer-used-earlier
// affects: 16 19 20 21 22
func.func @f(%a: memref<4xi32>) {
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %b = memref.alloc() : memref<1xi32, 1>
  %t = memref.alloc() : memref<1xi32>
  affine.for %i = 0 to 6 {
    %q = arith.cmpi slt, %i, %c4 : index
    cf.assert %q, "x"
    affine.dma_start %a[%i], %b[0], %t[0], %c1 : memref<4xi32>, memref<1xi32, 1>, memref<1xi32>
    affine.dma_wait %t[0], %c1 : memref<1xi32>
  }
  return
}
