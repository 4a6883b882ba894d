// `flatten-memref` flattens the buffer of a transfer that has several dimensions.
// pipeline: builtin.module(func.func(flatten-memref))
// expect: invalid-ir
// signature: flatten-memref.invalid-requires-permutation_map-with-result-dims-of-the-same
// trigger: pass=flatten-memref invalid-ir matrix=vector.transfer_*,vector.load,vector.store
// affects: 21 22
func.func @f(%arg0: memref<1x1xi32>, %arg1: vector<1x1xi32>) {
  %c0 = arith.constant 0 : index
  vector.transfer_write %arg1, %arg0[%c0, %c0] {in_bounds = [true, true]} : vector<1x1xi32>, memref<1x1xi32>
  return
}
