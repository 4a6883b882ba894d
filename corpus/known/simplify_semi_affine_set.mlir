// `simplifyIntegerSet` loses a condition that is not affine, such as one that divides by a symbol
// pipeline: builtin.module(func.func(affine-simplify-structures))
// args: -2 2 376593
// expect: wrong-result
// signature: affine-simplify-structures.wrong-branch
// trigger: pass=affine-simplify-structures wrong-code semi-affine=affine.if
// shown by: mlir-runner
// affects: 16 19 20 21 22
func.func @f(%arg0: index, %arg1: memref<1xi32>, %arg2: index, %arg3: i32) {
  affine.if affine_set<()[s0, s1] : (s0 * s1 >= 0)>()[%arg2, %arg0] {
    affine.store %arg3, %arg1[0] : memref<1xi32>
  }
  return
}
