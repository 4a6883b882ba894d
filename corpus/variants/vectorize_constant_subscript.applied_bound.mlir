// An inner bound uses an `affine.apply` that the vectoriser erases
// pipeline: builtin.module(func.func(affine-super-vectorize{virtual-vector-size=1,1}))
// expect: invalid-ir
// affects: 16 19 20 21 22
func.func @f(%arg0: index) {
  affine.for %arg1 = 0 to 1 {
    %0 = affine.apply affine_map<() -> (0)>()
    affine.for %arg2 = affine_map<()[s0] -> (0)>()[%arg0] to affine_map<()[s0] -> (0)>()[%0] {
    }
  }
  return
}
