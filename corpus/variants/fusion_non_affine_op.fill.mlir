// The other op has a region.
// pipeline: builtin.module(func.func(affine-loop-fusion))
// expect: wrong-result
// affects: 22
func.func @f(%arg0: memref<2xi32>, %arg1: memref<2xi32>, %arg2: i32) {
  affine.for %arg3 = 0 to 2 {
    %0 = affine.load %arg0[%arg3] : memref<2xi32>
    affine.store %0, %arg1[%arg3] : memref<2xi32>
  }
  affine.for %arg3 = 0 to 2 {
    %0 = affine.load %arg1[%arg3] : memref<2xi32>
    linalg.fill ins(%arg2 : i32) outs(%arg0 : memref<2xi32>)
  }
  return
}
