// `flatten-memref` puts its new ops into the region of a `vector.mask`, which may hold only one.
// pipeline: builtin.module(func.func(flatten-memref))
// expect: invalid-ir
// signature: flatten-memref.invalid-expects-only-one-operation-to-mask
// trigger: pass=flatten-memref invalid-ir op=vector.mask on-buffer=vector.transfer_* !matrix=vector.transfer_*
// affects: 21 22
func.func @f(%m: memref<2x2xi32>, %k: vector<2xi1>, %w: vector<2xi32>) {
  %c0 = arith.constant 0 : index
  vector.mask %k { vector.transfer_write %w, %m[%c0, %c0] {in_bounds = [true]} : vector<2xi32>, memref<2x2xi32> } : vector<2xi1>
  return
}
