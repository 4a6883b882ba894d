// `flatten-memref` makes a transfer along a strided dimension contiguous.
// pipeline: builtin.module(func.func(flatten-memref))
// expect: wrong-result
// signature: flatten-memref.write-added
// trigger: pass=flatten-memref wrong-code laid-out-buffer op=vector.transfer_*,vector.maskedload,vector.maskedstore !masked=vector.transfer_*
// shown by: mlir-runner
// affects: 21 22
func.func @f(%w: vector<2xi32>, %ms: memref<2x2xi32, strided<[4, 2], offset: 1>>) {
  %c0 = arith.constant 0 : index
  vector.transfer_write %w, %ms[%c0, %c0] {in_bounds = [true]} : vector<2xi32>, memref<2x2xi32, strided<[4, 2], offset: 1>>
  return
}
