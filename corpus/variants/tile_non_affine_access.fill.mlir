// The other op has a region.
// pipeline: builtin.module(func.func(affine-loop-tile{tile-size=2}))
// expect: wrong-result
// affects: 22
func.func @f(%arg0: memref<2x3xi32>, %arg1: memref<i32>) {
  affine.for %arg2 = 0 to 2 {
    affine.for %arg3 = 0 to 3 {
      %0 = affine.load %arg0[%arg2, %arg3] : memref<2x3xi32>
      %1 = affine.load %arg1[] : memref<i32>
      affine.store %1, %arg0[%arg2, %arg3] : memref<2x3xi32>
      linalg.fill ins(%0 : i32) outs(%arg1 : memref<i32>)
    }
  }
  return
}
