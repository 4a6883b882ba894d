// Folding an `expand_shape` makes a `transfer_read` read the next row instead of padding
// pipeline: builtin.module(func.func(fold-memref-alias-ops))
// expect: wrong-result
// signature: fold-memref-alias-ops.wrong-value
// trigger: pass=fold-memref-alias-ops wrong-code padded-transfer op=memref.expand_shape
// shown by: mlir-runner
// affects: 22
func.func @f(%arg0: memref<9xi32>, %arg1: vector<3xi32>) {
  %c0_i32 = arith.constant 0 : i32
  %c1 = arith.constant 1 : index
  %expand_shape = memref.expand_shape %arg0 [[0, 1]] output_shape [3, 3] : memref<9xi32> into memref<3x3xi32>
  %0 = vector.transfer_read %expand_shape[%c1, %c1], %c0_i32 : memref<3x3xi32>, vector<3xi32>
  %1 = arith.subi %0, %arg1 : vector<3xi32>
  vector.transfer_write %1, %arg0[%c1] : vector<3xi32>, memref<9xi32>
  return
}
