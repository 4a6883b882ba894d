// The strides of an argument give one cell two subscripts
// pipeline: builtin.module(func.func(affine-scalrep))
// args: 10 62
// expect: wrong-result
// affects: 22
func.func @f(%arg0: memref<1xi32>, %arg1: i32, %arg2: i32, %arg3: memref<2x2xi32, strided<[1, 1]>>) {
  affine.store %arg1, %arg3[0, 1] : memref<2x2xi32, strided<[1, 1]>>
  affine.store %arg2, %arg3[1, 0] : memref<2x2xi32, strided<[1, 1]>>
  %0 = affine.load %arg3[0, 1] : memref<2x2xi32, strided<[1, 1]>>
  affine.store %0, %arg0[0] : memref<1xi32>
  return
}
