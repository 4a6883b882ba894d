// The loop never runs, and its copies race with a transfer.
// pipeline: builtin.module(func.func(affine-data-copy-generate))
// expect: race
// signature: affine-data-copy-generate.empty-loop-runs
// affects: 16 19 20 21 22
func.func @f(%arg0: memref<1x1xi32>, %arg1: memref<1xi32>, %arg2: memref<1xi32, 1>) {
  %c0_i32 = arith.constant 0 : i32
  %c1 = arith.constant 1 : index
  affine.dma_start %arg2[0], %arg0[0, 0], %arg1[0], %c1, %c1, %c1 : memref<1xi32, 1>, memref<1x1xi32>, memref<1xi32>
  affine.for %arg3 = 0 to -1 {
    %0 = affine.load %arg0[0, 0] : memref<1x1xi32>
    affine.store %c0_i32, %arg0[0, 0] : memref<1x1xi32>
  }
  affine.dma_wait %arg1[0], %c1 : memref<1xi32>
  return
}
