// The operands of the bound cancel.
// pipeline: builtin.module(func.func(int-range-optimizations))
// expect: crash
// affects: 22
func.func @f(%arg0: index) {
  affine.for %arg1 = 0 to affine_map<()[s0, s1] -> (s0 - s1 + 2)>()[%arg0, %arg0] {
  }
  return
}
