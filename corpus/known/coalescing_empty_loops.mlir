// Coalescing multiplies and divides by trip counts below 1
// pipeline: builtin.module(func.func(affine-loop-coalescing))
// expect: undefined
// signature: affine-loop-coalescing.undefined-affine-expression
// trigger: pass=affine-loop-coalescing wrong-code perfect-nest may-not-run ran-empty-loop
// trigger: pass=affine-loop-coalescing invalid-ir perfect-nest may-not-run !integer-variable !huge-index
// trigger: pass=transform-interpreter op=transform.loop.coalesce wrong-code perfect-nest may-not-run ran-empty-loop
// trigger: pass=transform-interpreter op=transform.loop.coalesce invalid-ir perfect-nest may-not-run !integer-variable !huge-index
// affects: 16 19 20 21 22
func.func @f() {
  affine.for %arg0 = 0 to -1 {
    affine.for %arg1 = 0 to -1 {
    }
  }
  return
}
