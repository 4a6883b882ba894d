// Tiling reorders stores to one cell at different subscripts.
// pipeline: builtin.module(func.func(affine-loop-tile{tile-size=2}))
// expect: wrong-result
// affects: 22
func.func @f(%arg0: memref<5xi32>, %arg1: memref<2x3xi32>) {
  %reinterpret_cast = memref.reinterpret_cast %arg0 to offset: [0], sizes: [3, 3], strides: [1, 1] : memref<5xi32> to memref<3x3xi32, strided<[1, 1]>>
  affine.for %arg2 = 0 to 2 {
    affine.for %arg3 = 0 to 3 {
      %0 = affine.load %arg1[%arg2, %arg3] : memref<2x3xi32>
      affine.store %0, %reinterpret_cast[%arg2, %arg3] : memref<3x3xi32, strided<[1, 1]>>
    }
  }
  return
}
