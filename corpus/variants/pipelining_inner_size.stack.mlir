// The buffer is on the stack.
// pipeline: builtin.module(func.func(affine-pipeline-data-transfer))
// expect: invalid-ir
// affects: 22
func.func @f(%a: memref<4xi32>) {
  %t = memref.alloc() : memref<1xi32>
  affine.for %i = 0 to 2 {
    %c1 = arith.constant 1 : index
    %b = memref.alloca(%c1) : memref<?xi32, 1>
    affine.dma_start %a[0], %b[0], %t[0], %c1 : memref<4xi32>, memref<?xi32, 1>, memref<1xi32>
    affine.dma_wait %t[0], %c1 : memref<1xi32>
  }
  return
}
