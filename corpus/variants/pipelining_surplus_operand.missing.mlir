// The new upper bounds lack the operand that the lower bound's map takes.
// pipeline: builtin.module(func.func(affine-pipeline-data-transfer))
// expect: invalid-ir
// affects: 22
func.func @f(%arg0: memref<4xi32>, %arg1: memref<4xi32>) {
  %c1 = arith.constant 1 : index
  %alloc = memref.alloc() : memref<1xi32, 1>
  %alloc_0 = memref.alloc() : memref<1xi32>
  affine.for %arg2 = %c1 to 4 {
    affine.dma_start %arg0[0], %alloc[0], %alloc_0[0], %c1 : memref<4xi32>, memref<1xi32, 1>, memref<1xi32>
    affine.dma_wait %alloc_0[0], %c1 : memref<1xi32>
    %0 = affine.load %alloc[0] : memref<1xi32, 1>
    affine.store %0, %arg1[0] : memref<4xi32>
  }
  return
}
