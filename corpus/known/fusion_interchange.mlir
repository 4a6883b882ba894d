// Fusion interchanges loops though an inner bound has the outer induction variable as an operand
// pipeline: builtin.module(func.func(affine-loop-fusion))
// expect: invalid-ir
// signature: affine-loop-fusion.invalid-operand-does-not-dominate-this-use
// trigger: pass=affine-loop-fusion invalid-ir sibling-nests inner-bound-varies+perfect-nest|holds-two-loops
// affects: 16 19 20 21 22
func.func @f(%arg0: i32, %arg1: memref<1xi32>) {
  affine.for %arg2 = 0 to 2 {
    affine.for %arg3 = affine_map<(d0) -> (2)>(%arg2) to 3 {
      affine.store %arg0, %arg1[0] : memref<1xi32>
    }
  }
  affine.for %arg2 = 0 to 1 {
  }
  return
}
