// A stride of 0 gives one cell two subscripts.
// pipeline: builtin.module(func.func(affine-parallelize))
// args: 10
// expect: race
// affects: 16 19 20 21 22
func.func @f(%arg0: memref<1xi32>, %arg1: i32) {
  %c0 = arith.constant 0 : index
  affine.for %arg2 = 0 to 2 {
    %reinterpret_cast = memref.reinterpret_cast %arg0 to offset: [%c0], sizes: [2, 2], strides: [%c0, 1] : memref<1xi32> to memref<2x2xi32, strided<[?, 1], offset: ?>>
    affine.store %arg1, %reinterpret_cast[%arg2, 0] : memref<2x2xi32, strided<[?, 1], offset: ?>>
  }
  return
}
