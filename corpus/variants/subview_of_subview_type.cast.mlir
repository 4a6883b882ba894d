// Casts between the two fold away first
// pipeline: builtin.module(func.func(fold-memref-alias-ops))
// expect: invalid-ir
// affects: 22
func.func @f(%arg0: memref<2xi32>, %arg1: i32) {
  %c0 = arith.constant 0 : index
  %subview = memref.subview %arg0[%c0] [2] [1] : memref<2xi32> to memref<2xi32, strided<[1], offset: ?>>
  %cast = memref.cast %subview : memref<2xi32, strided<[1], offset: ?>> to memref<?xi32, strided<[1], offset: ?>>
  %cast_0 = memref.cast %cast : memref<?xi32, strided<[1], offset: ?>> to memref<2xi32, strided<[1], offset: ?>>
  %subview_1 = memref.subview %cast_0[0] [1] [1] : memref<2xi32, strided<[1], offset: ?>> to memref<1xi32, strided<[1], offset: ?>>
  affine.store %arg1, %subview_1[0] : memref<1xi32, strided<[1], offset: ?>>
  return
}
