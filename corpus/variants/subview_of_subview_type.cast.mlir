// A cast between the two folds away first
// pipeline: builtin.module(func.func(fold-memref-alias-ops))
// expect: invalid-ir
// affects: 22
func.func @f(%arg0: memref<1xi32>) {
  %c0 = arith.constant 0 : index
  %subview = memref.subview %arg0[0] [1] [1] : memref<1xi32> to memref<1xi32, strided<[1]>>
  %cast = memref.cast %subview : memref<1xi32, strided<[1]>> to memref<1xi32, strided<[1]>>
  %subview_0 = memref.subview %cast[%c0] [1] [1] : memref<1xi32, strided<[1]>> to memref<1xi32, strided<[1], offset: ?>>
  %cast_1 = memref.cast %subview_0 : memref<1xi32, strided<[1], offset: ?>> to memref<1xi32, strided<[1], offset: ?>>
  %0 = affine.vector_load %cast_1[0] : memref<1xi32, strided<[1], offset: ?>>, vector<1xi32>
  affine.vector_store %0, %arg0[0] : memref<1xi32>, vector<1xi32>
  return
}
