// Fusion interchanges two loops although the view moves with the outer one.
// pipeline: builtin.module(func.func(affine-loop-fusion))
// expect: wrong-result
// affects: 22
func.func @f(%arg0: memref<3xi32>, %arg1: memref<2xi32>) {
  affine.for %arg2 = 0 to 1 {
  }
  affine.for %arg2 = 0 to 2 {
    affine.for %arg3 = 0 to 2 {
      %subview = memref.subview %arg0[%arg2] [2] [1] : memref<3xi32> to memref<2xi32, strided<[1], offset: ?>>
      %0 = affine.load %arg1[%arg2] : memref<2xi32>
      affine.store %0, %subview[%arg3] : memref<2xi32, strided<[1], offset: ?>>
    }
  }
  return
}
