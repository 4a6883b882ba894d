// Folding a collapse_shape lets a vector.load run past its row, where MLIR promises no value,
// though its own lowering reads the right one.
// pipeline: builtin.module(func.func(fold-memref-alias-ops))
// expect: out-of-bounds
// signature: fold-memref-alias-ops.out-of-bounds
// affects: 19 22
func.func @f(%arg0: memref<3xi32>, %arg1: memref<2x2xi32>) {
  %c0 = arith.constant 0 : index
  %collapse_shape = memref.collapse_shape %arg1 [[0, 1]] : memref<2x2xi32> into memref<4xi32>
  %0 = vector.load %collapse_shape[%c0] : memref<4xi32>, vector<3xi32>
  affine.vector_store %0, %arg0[0] : memref<3xi32>, vector<3xi32>
  return
}
