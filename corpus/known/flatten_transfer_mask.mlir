// `flatten-memref` drops the mask of a transfer.
// pipeline: builtin.module(func.func(flatten-memref))
// expect: wrong-result
// signature: flatten-memref.write-added
// trigger: pass=flatten-memref wrong-code masked=vector.transfer_*
// shown by: mlir-runner
// affects: 21 22
func.func @f(%m: memref<4x4xi32>, %w: vector<2xi32>, %k: vector<2xi1>) {
  %c0 = arith.constant 0 : index
  vector.transfer_write %w, %m[%c0, %c0], %k {in_bounds = [true]} : vector<2xi32>, memref<4x4xi32>
  return
}
