func.func @f(%arg0: memref<1xi32>, %arg1: index, %arg2: i32) {
  %reinterpret_cast = memref.reinterpret_cast %arg0 to offset: [%arg1], sizes: [1], strides: [1] : memref<1xi32> to memref<1xi32, strided<[1], offset: ?>>
  %0 = affine.load %reinterpret_cast[0] : memref<1xi32, strided<[1], offset: ?>>
  affine.for %arg3 = 0 to 1 {
    affine.store %arg2, %arg0[0] : memref<1xi32>
    affine.store %0, %arg0[0] : memref<1xi32>
  }
  return
}
