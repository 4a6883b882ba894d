// The cells hold vectors.
// pipeline: builtin.module(func.func(flatten-memref))
// expect: crash
// affects: 22
func.func @f(%o: memref<4xi32>, %mv: memref<2x2xvector<2xi32>>) {
  %c0 = arith.constant 0 : index
  %x = memref.load %mv[%c0, %c0] : memref<2x2xvector<2xi32>>
  vector.store %x, %o[%c0] : memref<4xi32>, vector<2xi32>
  return
}
