// The erased symbol is a sum, not a constant
// pipeline: builtin.module(func.func(affine-super-vectorize{virtual-vector-size=2}))
// expect: invalid-ir
// affects: 22
func.func @f(%arg0: memref<2x2xi32>, %arg1: index, %arg2: i32) {
  affine.for %arg3 = 0 to 2 {
    %0 = arith.addi %arg1, %arg1 : index
    affine.store %arg2, %arg0[symbol(%0), %arg3] : memref<2x2xi32>
  }
  return
}
