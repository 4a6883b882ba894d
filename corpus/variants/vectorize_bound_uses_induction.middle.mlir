// The variable is that of a loop between the vectorised one and the bound.
// pipeline: builtin.module(func.func(affine-super-vectorize{virtual-vector-size=1}))
// expect: invalid-ir
// affects: 19 20 21 22
func.func @f(%arg0: memref<1xi32>, %arg1: i32) {
  affine.for %arg2 = 0 to 1 {
    affine.for %arg3 = 0 to 2 {
      affine.for %arg4 = affine_map<(d0) -> (0)>(%arg3) to 2 {
        affine.store %arg1, %arg0[%arg2] : memref<1xi32>
      }
    }
  }
  return
}
