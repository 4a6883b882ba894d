// Tiling reorders a store and a load through a cast.
// pipeline: builtin.module(func.func(affine-loop-tile{tile-sizes=2,1}))
// args: 10
// expect: wrong-result
// affects: 22
func.func @f(%arg0: memref<2xi32>, %arg1: i32, %arg2: memref<2x2xi32>) {
  %cast = memref.cast %arg0 : memref<2xi32> to memref<?xi32>
  affine.for %arg3 = 0 to 2 {
    affine.for %arg4 = 0 to 2 {
      %0 = affine.load %cast[%arg4] : memref<?xi32>
      affine.store %0, %arg2[%arg3, %arg4] : memref<2x2xi32>
      affine.store %arg1, %arg0[%arg3] : memref<2xi32>
    }
  }
  return
}
