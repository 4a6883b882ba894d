// A store is forwarded past one to the same cell at other subscripts.
// pipeline: builtin.module(func.func(affine-scalrep))
// expect: wrong-result
// affects: 22
func.func @f(%arg0: memref<5xi32>, %arg1: memref<1xi32>, %arg2: i32, %arg3: i32) {
  %reinterpret_cast = memref.reinterpret_cast %arg0 to offset: [0], sizes: [3, 3], strides: [1, 1] : memref<5xi32> to memref<3x3xi32, strided<[1, 1]>>
  affine.store %arg2, %reinterpret_cast[0, 1] : memref<3x3xi32, strided<[1, 1]>>
  affine.store %arg3, %reinterpret_cast[1, 0] : memref<3x3xi32, strided<[1, 1]>>
  %0 = affine.load %reinterpret_cast[0, 1] : memref<3x3xi32, strided<[1, 1]>>
  affine.store %0, %arg1[0] : memref<1xi32>
  return
}
