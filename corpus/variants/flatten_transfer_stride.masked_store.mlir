// The same for a `vector.maskedstore`.
// pipeline: builtin.module(func.func(flatten-memref))
// expect: wrong-result
// affects: 22
func.func @f(%m: memref<2x2xi32, strided<[4, 2]>>, %k: vector<2xi1>, %w: vector<2xi32>) {
  %c0 = arith.constant 0 : index
  vector.maskedstore %m[%c0, %c0], %k, %w : memref<2x2xi32, strided<[4, 2]>>, vector<2xi1>, vector<2xi32>
  return
}
