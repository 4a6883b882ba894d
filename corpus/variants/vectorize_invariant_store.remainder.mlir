// The subscript is invariant only once its constant is folded in.
// pipeline: builtin.module(func.func(affine-super-vectorize{virtual-vector-size=1}))
// expect: invalid-ir
// affects: 22
func.func @f(%arg0: memref<1xi32>, %arg1: i32) {
  %c1 = arith.constant 1 : index
  affine.for %arg2 = 0 to 1 {
    affine.store %arg1, %arg0[%arg2 mod symbol(%c1)] : memref<1xi32>
  }
  return
}
