// The outer subview has a dynamic stride.
// pipeline: builtin.module(func.func(fold-memref-alias-ops))
// expect: invalid-ir
// affects: 22
func.func @f(%arg0: memref<1xi32>, %arg1: i32) {
  %c1 = arith.constant 1 : index
  %subview = memref.subview %arg0[0] [1] [1] : memref<1xi32> to memref<1xi32, strided<[1]>>
  %subview_0 = memref.subview %subview[0] [1] [%c1] : memref<1xi32, strided<[1]>> to memref<1xi32, strided<[?]>>
  affine.store %arg1, %subview_0[0] : memref<1xi32, strided<[?]>>
  return
}
