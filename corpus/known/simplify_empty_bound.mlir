// Folding drops every side of a `min` or `max` bound inside a loop that does not run
// pipeline: builtin.module(func.func(affine-simplify-structures))
// expect: invalid-ir
// signature: affine-simplify-structures.invalid-expected-upper-bound-map-to-have-at-least
// trigger: pass=folders invalid-ir never-runs+min-or-max
// trigger: pass=folders invalid-ir may-not-run+min-or-max+inner-bound-varies
// affects: 21 22
func.func @f(%arg0: i32, %arg1: memref<1xi32>) {
  affine.for %arg2 = 0 to -1 {
    affine.for %arg3 = 0 to min affine_map<(d0) -> (0, d0)>(%arg2) {
      affine.store %arg0, %arg1[0] : memref<1xi32>
    }
  }
  return
}
