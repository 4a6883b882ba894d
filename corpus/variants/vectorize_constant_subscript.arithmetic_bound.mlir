// An inner bound uses a sum that the vectoriser erases
// pipeline: builtin.module(func.func(affine-super-vectorize{virtual-vector-size=2}))
// expect: invalid-ir
// affects: 22
func.func @f(%arg0: index) {
  affine.for %arg1 = 0 to 2 {
    %0 = arith.addi %arg0, %arg0 : index
    affine.for %arg2 = 0 to %0 {
      %1 = arith.index_cast %arg2 : index to i32
    }
  }
  return
}
