// Tiling makes invalid IR if an inner bound has an outer induction variable as an operand
// pipeline: builtin.module(func.func(affine-loop-tile))
// expect: invalid-ir
// signature: affine-loop-tile.invalid-operand-does-not-dominate-this-use
// trigger: pass=affine-loop-tile invalid-ir perfect-nest+inner-bound-varies
// affects: 16 19 20 21 22
func.func @f() {
  affine.for %arg0 = 0 to 1 {
    affine.for %arg1 = 0 to affine_map<(d0) -> (1)>(%arg0) {
    }
  }
  return
}
