// The stores go through a subview of the view that overlaps itself.
// pipeline: builtin.module(func.func(affine-parallelize))
// expect: race
// affects: 22
func.func @f(%arg0: memref<5xi32>, %arg1: i32) {
  %reinterpret_cast = memref.reinterpret_cast %arg0 to offset: [0], sizes: [3, 3], strides: [1, 1] : memref<5xi32> to memref<3x3xi32, strided<[1, 1]>>
  %subview = memref.subview %reinterpret_cast[0, 0] [2, 2] [1, 1] : memref<3x3xi32, strided<[1, 1]>> to memref<2x2xi32, strided<[1, 1]>>
  affine.for %arg2 = 0 to 2 {
    affine.for %arg3 = 0 to 2 {
      affine.store %arg1, %subview[%arg2, %arg3] : memref<2x2xi32, strided<[1, 1]>>
    }
  }
  return
}
