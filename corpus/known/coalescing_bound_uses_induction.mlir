// Coalescing makes invalid IR if an inner bound has an outer induction variable as an operand
// pipeline: builtin.module(func.func(affine-loop-coalescing))
// expect: invalid-ir
// signature: affine-loop-coalescing.invalid-operand-cannot-be-used-as-symbol
// trigger: pass=affine-loop-coalescing invalid-ir perfect-nest inner-bound-varies
// affects: 16 19 20 21 22
func.func @f() {
  affine.for %arg0 = 0 to 1 {
    affine.for %arg1 = 0 to 1 {
      affine.for %arg2 = 0 to min affine_map<(d0) -> (1, 1)>(%arg0) {
      }
    }
  }
  return
}
