// The stride of the wrong dimension is kept.
// pipeline: builtin.module(func.func(expand-strided-metadata))
// expect: invalid-ir
// affects: 16 19 20 21 22
func.func @f(%arg0: memref<1x2xi32>, %arg1: i32) {
  %c0 = arith.constant 0 : index
  %subview = memref.subview %arg0[%c0, 0] [1, 1] [2, 2] : memref<1x2xi32> to memref<1xi32, strided<[2], offset: ?>>
  affine.store %arg1, %subview[0] : memref<1xi32, strided<[2], offset: ?>>
  return
}
