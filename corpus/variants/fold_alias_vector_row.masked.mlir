// The access is a masked store.
// pipeline: builtin.module(func.func(fold-memref-alias-ops))
// expect: out-of-bounds
// affects: 22
func.func @f(%m: memref<4x4xi32>, %w: vector<2xi32>, %k: vector<2xi1>) {
  %c3 = arith.constant 3 : index
  %s = memref.collapse_shape %m [[0, 1]] : memref<4x4xi32> into memref<16xi32>
  vector.maskedstore %s[%c3], %k, %w : memref<16xi32>, vector<2xi1>, vector<2xi32>
  return
}
