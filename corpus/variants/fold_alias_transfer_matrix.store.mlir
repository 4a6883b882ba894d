// The same for a `vector.store`.
// pipeline: builtin.module(func.func(fold-memref-alias-ops))
// expect: wrong-result
// affects: 22
func.func @f(%m: memref<2x4xi32>, %w: vector<2x2xi32>) {
  %c0 = arith.constant 0 : index
  %e = memref.expand_shape %m [[0], [1, 2]] output_shape [2, 2, 2] : memref<2x4xi32> into memref<2x2x2xi32>
  vector.store %w, %e[%c0, %c0, %c0] : memref<2x2x2xi32>, vector<2x2xi32>
  return
}
