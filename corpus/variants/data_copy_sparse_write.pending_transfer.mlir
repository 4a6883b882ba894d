// The box takes in a cell that a pending transfer writes
// pipeline: builtin.module(func.func(affine-data-copy-generate))
// args: 1
// expect: race
// affects: 16 19 20 21 22
func.func @f(%arg0: memref<1x3xi32>, %arg1: index, %arg2: memref<1xi32>, %arg3: memref<1xi32>) {
  affine.dma_start %arg3[0], %arg0[0, 1], %arg2[0], %arg1 : memref<1xi32>, memref<1x3xi32>, memref<1xi32>
  affine.for %arg4 = 0 to 1 {
    %0 = affine.load %arg0[0, 2] : memref<1x3xi32>
    affine.store %0, %arg0[0, 0] : memref<1x3xi32>
  }
  affine.dma_wait %arg2[0], %arg1 : memref<1xi32>
  return
}
