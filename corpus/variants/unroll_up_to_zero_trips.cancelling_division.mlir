// The bound divides a symbol by itself.
// pipeline: builtin.module(func.func(affine-loop-unroll{unroll-up-to-factor=true}))
// expect: crash
// affects: 22
func.func @f(%arg0: index) {
  affine.for %arg1 = 1099511627690 to affine_map<()[s0] -> (s0 floordiv s0 + 1099511627688)>()[%arg0] step 2 {
    affine.parallel (%arg2) = (0) to (1) {
    }
  }
  return
}
