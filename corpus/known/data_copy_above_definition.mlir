// Data copy reads a buffer above its definition
// pipeline: builtin.module(func.func(affine-data-copy-generate))
// expect: invalid-ir
// signature: affine-data-copy-generate.invalid-operand-does-not-dominate-this-use
// trigger: pass=affine-data-copy-generate invalid-ir defined-inside
// trigger: pass=affine-data-copy-generate invalid-ir at=gpu.launch+op=affine.load,affine.store
// affects: 19 20 21 22
func.func @f(%arg0: i32, %arg1: memref<15xi32>) {
  affine.store %arg0, %arg1[0] : memref<15xi32>
  %expand_shape = memref.expand_shape %arg1 [[0, 1]] output_shape [5, 3] : memref<15xi32> into memref<5x3xi32>
  %0 = affine.load %expand_shape[0, 0] : memref<5x3xi32>
  return
}
