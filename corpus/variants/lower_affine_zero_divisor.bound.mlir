// The expression is a bound, and the new loop gets no value for it.
// pipeline: builtin.module(func.func(lower-affine))
// expect: crash
// affects: 22
func.func @f(%arg0: i1) {
  %c0 = arith.constant 0 : index
  scf.if %arg0 {
    affine.for %arg1 = 0 to affine_map<()[s0] -> (1 floordiv s0)>()[%c0] {
    }
  }
  return
}
