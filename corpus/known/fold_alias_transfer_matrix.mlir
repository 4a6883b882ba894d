// Folding an `expand_shape` into a vector access of several dimensions lays the vector along other
// dimensions
// pipeline: builtin.module(func.func(fold-memref-alias-ops))
// expect: wrong-result
// signature: fold-memref-alias-ops.wrong-address
// trigger: pass=fold-memref-alias-ops wrong-code op=memref.expand_shape matrix=vector.transfer_read,vector.load,vector.store,vector.maskedload,vector.maskedstore !padded-transfer
// trigger: pass=fold-memref-alias-ops invalid-ir op=memref.expand_shape matrix=vector.load,vector.store,vector.maskedload,vector.maskedstore
// upstream: llvm/llvm-project#177016
// shown by: mlir-runner
// affects: 22
func.func @f(%m: memref<2x4xi32>, %p: i32) -> vector<2x2xi32> {
  %c0 = arith.constant 0 : index
  %e = memref.expand_shape %m [[0], [1, 2]] output_shape [2, 2, 2] : memref<2x4xi32> into memref<2x2x2xi32>
  %0 = vector.transfer_read %e[%c0, %c0, %c0], %p {in_bounds = [true, true]} : memref<2x2x2xi32>, vector<2x2xi32>
  return %0 : vector<2x2xi32>
}
