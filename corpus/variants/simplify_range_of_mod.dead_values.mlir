// `remove-dead-values` folds the ops in loops and branches.
// pipeline: builtin.module(remove-dead-values)
// args: 10
// expect: wrong-result
// affects: 22
func.func @f(%arg0: memref<1xi32>, %arg1: i32) {
  affine.for %arg2 = 0 to 2 {
    affine.for %arg3 = affine_map<(d0) -> ((-d0) mod 2)>(%arg2) to 1 {
      affine.store %arg1, %arg0[0] : memref<1xi32>
    }
  }
  return
}
