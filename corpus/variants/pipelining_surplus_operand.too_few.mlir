// The new bound has fewer operands than its map, and the pass then folds the loop.
// pipeline: builtin.module(func.func(affine-pipeline-data-transfer))
// expect: crash
// affects: 22
func.func @f(%arg0: memref<1x1xi32>, %arg1: memref<1xi32>) {
  %c1 = arith.constant 1 : index
  %alloc = memref.alloc() : memref<1xi32, 1>
  affine.for %arg2 = 0 to 1 {
    affine.for %arg3 = affine_map<(d0, d1) -> (d1)>(%c1, %arg2) to affine_map<(d0) -> (d0 + 1)>(%arg2) {
      affine.dma_start %arg0[0, 0], %alloc[0], %arg1[0], %c1 : memref<1x1xi32>, memref<1xi32, 1>, memref<1xi32>
      affine.dma_wait %arg1[0], %c1 : memref<1xi32>
    }
  }
  return
}
