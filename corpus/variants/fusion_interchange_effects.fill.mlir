// The other op has a region.
// pipeline: builtin.module(func.func(affine-loop-fusion))
// expect: wrong-result
// affects: 22
func.func @f(%arg0: memref<8xi32>, %arg1: memref<2x3xi32>, %arg2: memref<i32>) {
  affine.for %arg3 = 0 to 1 {
  }
  affine.for %arg3 = 0 to 2 {
    affine.for %arg4 = 0 to 2 {
      %0 = affine.load %arg1[%arg3, %arg4] : memref<2x3xi32>
      %1 = affine.load %arg2[] : memref<i32>
      affine.store %1, %arg0[%arg4] : memref<8xi32>
      linalg.fill ins(%0 : i32) outs(%arg2 : memref<i32>)
    }
  }
  return
}
