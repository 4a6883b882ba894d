// expand-strided-metadata does the same with an offset.
// pipeline: builtin.module(func.func(expand-strided-metadata))
// expect: invalid-ir
// affects: 21 22
func.func @f(%arg0: memref<1xi32>, %arg1: memref<2xi32>) {
  %c1 = arith.constant 1 : index
  affine.parallel (%arg2) = (0) to (1) {
    %subview = memref.subview %arg1[%arg2] [2] [1] : memref<2xi32> to memref<2xi32, strided<[1], offset: ?>>
    %subview_0 = memref.subview %subview[%c1] [1] [1] : memref<2xi32, strided<[1], offset: ?>> to memref<1xi32, strided<[1], offset: ?>>
    %0 = affine.load %subview_0[0] : memref<1xi32, strided<[1], offset: ?>>
    affine.store %0, %arg0[0] : memref<1xi32>
  }
  return
}
