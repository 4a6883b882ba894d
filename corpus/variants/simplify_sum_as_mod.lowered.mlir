// `lower-affine` folds a bound before it lowers it.
// pipeline: builtin.module(func.func(lower-affine))
// expect: wrong-result
// affects: 22
func.func @f(%arg0: memref<index>, %arg1: index) {
  %c3 = arith.constant 3 : index
  %0 = arith.andi %arg1, %c3 : index
  %1 = affine.apply affine_map<()[s0] -> ((s0 floordiv 2) * 2 - 1)>()[%0]
  affine.for %arg2 = 0 to affine_map<()[s0, s1] -> (s0 + s1)>()[%0, %1] {
    memref.store %arg2, %arg0[] : memref<index>
  }
  return
}
